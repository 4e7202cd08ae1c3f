"""Other drivers' names, simulated time and several robots, over real processes."""

import pytest
from action_msgs.msg import GoalStatus
from control_msgs.action import FollowJointTrajectory
from geometry_msgs.msg import PoseStamped, Twist
from kcare_interfaces.action import RunSkill
from rosgraph_msgs.msg import Clock

from kcare_core.config.robot import load_robot
from support.lockstep import changed

pytestmark = pytest.mark.graph


def test_the_real_kaair_s_names_on_simulated_time(live):
    live.up("--robot", "kaair_real", "--sim", "--sim-speed", "0.7")
    live.listen(PoseStamped, "/robot_pose/mobile_pose")
    live.listen(Clock, "/clock")
    live.wait(lambda: {"/robot_pose/mobile_pose", "/clock"} <= live.last.keys())
    assert live.last["/robot_pose/mobile_pose"].header.frame_id == "slamware_map"
    (driver,) = live.node.get_publishers_info_by_topic("/cmd_vel")
    assert (driver.node_name, driver.topic_type) == ("safety_monitor", "geometry_msgs/msg/Twist")
    for taken in ("/joint_states", "/map", "/navigate_to_pose/_action/status"):
        assert not live.node.count_publishers(taken)
    grip = live.get(
        live.client(RunSkill, "skills/run").send_goal_async(
            RunSkill.Goal(name="grip", inputs="0.03")
        )
    )
    assert live.end(grip).result.success
    goal = live.start("go to the counter")
    live.until_driving()
    goal.cancel_goal_async()
    assert live.end(goal).status == GoalStatus.STATUS_CANCELED
    assert not live.safety.stopped
    live.client(
        FollowJointTrajectory, "/body/lift_controller/follow_joint_trajectory", served=False
    )
    live.wait(lambda: "tester can call /body/lift_controller" in live.safety.reason)


def test_a_base_that_would_hear_the_monitor_s_input_is_refused(live, tmp_path):
    robot = changed(load_robot("kaair_real"), tmp_path, drivers__names__cmd_vel=None)
    status, out = live.kcare("up", "--sim", "--robot", robot)
    assert status == 2
    assert "listens on /cmd_vel, which is also the safety monitor's input" in out["message"]


def test_a_real_robot_is_never_replaced_by_a_simulator(live):
    nodes = [live.python("-m", "kcare.wiring.node", name) for name in ("manager", "safety_monitor")]
    live.listen(Twist, "cmd_vel")
    live.wait(
        lambda: "safety/state" in live.last and "tester listens on /cmd_vel" in live.safety.reason
    )
    for node in nodes:
        node.kill()
    live.wait(lambda: not live.node.count_publishers("manager/state"))
    status, out = live.kcare("run", "go to the table")
    assert (status, out["code"], "add --sim" in out["message"]) == (1, "node_lost", True)
    assert live.kcare("up")[0] == live.kcare("skill", "mobile_pose", "--lockstep")[0] == 2
    assert live.kcare("skill", "mobile_pose", "--lockstep", "--sim")[0] == 0
