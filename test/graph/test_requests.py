"""Requests over real rclpy processes."""

import pytest
from action_msgs.msg import GoalStatus
from kcare_interfaces.action import RunSkill
from nav2_msgs.action import NavigateToPose

from support.lockstep import few

pytestmark = pytest.mark.graph


def tour(first):
    """It outlasts the start of a command, however busy the machine is."""
    return ", then ".join(f"go to the {place}" for place in (first, "table") * 3)


@pytest.mark.parametrize("clock", few([[], ["--no-sim-time"]]))
def test_the_demo_request_brings_up_the_simulator_and_succeeds(live, clock):
    status, out = live.kcare("run", "bring me the cup from the table", *clock)
    assert (status, out["status"], out["harm"]) == (0, "succeeded", []), out
    assert ["delivered", "cup", "user"] in out["truth"]


@pytest.mark.slow
def test_two_goals_in_a_row_from_rclpy_and_from_the_command(live):
    live.up()
    result = live.ask("pick up the cup")
    assert (result.success, result.code) == (True, ""), result.message
    status, out = live.kcare("run", "put it on the tray")
    assert (status, out["harm"]) == (0, []), out
    assert ["on", "cup", "tray"] in out["truth"]


class TestOneRobot:
    @pytest.mark.slow
    def test_an_answer_continues_a_request_and_an_alert_outlives_the_agent(self, running):
        assert running.ask("where is it?").code == "clarify"
        assert "nightstand" in running.kcare("run", "휴대폰")[1]["message"]
        assert running.kcare("run", "cứu tôi với")[1]["code"] == "alert"
        running.wait(lambda: running.safety.stopped)
        (agent := running.process("agent")).kill()
        running.wait(
            lambda: running.nodes()["agent"].pid not in (0, agent.pid) and running.active()
        )
        assert [alert["text"] for alert in running.kcare("alerts")[1]["alerts"]] == ["cứu tôi với"]
        assert running.kcare("acknowledge")[0] == running.kcare("reset")[0] == 0
        assert running.kcare("alerts")[1]["alerts"] == []

    def test_feedback_keeps_coming_while_nothing_changes(self, running):
        """Or Ctrl-C on `ros2 action send_goal` would not cancel."""
        told = []
        client = running.client(RunSkill, "skills/move")
        goal = running.get(client.send_goal_async(RunSkill.Goal(inputs="counter"), told.append))
        assert running.end(goal).result.success
        phases = [message.feedback.phase for message in told if not message.feedback.event]
        assert phases.count("driving to counter") > 3

    def test_the_public_actions_answer_plain_clients(self, running):
        def run(kind, name, goal):
            return running.end(running.get(running.client(kind, name).send_goal_async(goal)))

        assert run(RunSkill, "skills/move", RunSkill.Goal(inputs="table")).result.success
        assert run(RunSkill, "skills/run", RunSkill.Goal(name="find", inputs="cup")).result.success
        assert run(RunSkill, "skills/run", RunSkill.Goal(name="fly")).result.code == "bad_input"
        goal = NavigateToPose.Goal()
        goal.pose.header.frame_id = "map"
        goal.pose.pose.position.x, goal.pose.pose.position.y = 2.5, 3.0
        assert run(NavigateToPose, "navigate_to_pose", goal).status == GoalStatus.STATUS_SUCCEEDED
        assert running.ask("").code == "refused"
        for topic in ("hardware/cmd_vel", "hardware/joint_trajectory"):
            publishers = running.node.get_publishers_info_by_topic(topic)
            assert [publisher.node_name for publisher in publishers] == ["safety_monitor"]

    def test_a_cancel_is_confirmed_only_at_rest(self, running):
        goal = running.start("go to the counter")
        running.until_driving()
        goal.cancel_goal_async()
        ended = running.end(goal)
        assert (ended.status, ended.result.code) == (GoalStatus.STATUS_CANCELED, "cancelled")
        assert running.at_rest()
        assert running.ask("go to the table").success

    def test_a_stop_ends_the_goal_and_holds_until_a_reset(self, running):
        goal = running.start(tour("counter"))
        running.until_driving()
        assert running.kcare("stop")[0] == 0
        assert running.end(goal).result.code == "estop"
        assert running.at_rest()
        assert running.ask("go to the table").code == "estop"
        assert running.kcare("reset")[0] == 0
        assert running.ask("go to the table").success

    def test_a_running_request_is_paused_updated_resumed_and_cancelled_by_command(self, running):
        goal = running.start(tour("nightstand"))
        running.until_driving()
        assert running.kcare("pause")[0] == 0
        running.wait(running.at_rest)
        assert running.kcare("update", "fly to the moon")[0] == 1
        assert running.kcare("update", tour("counter"))[0] == running.kcare("resume")[0] == 0
        running.wait(lambda: "counter" in running.phase)
        running.until_driving()
        assert running.kcare("cancel")[0] == 0
        assert running.end(goal).result.code == "cancelled"
