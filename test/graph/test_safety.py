"""The monitor as outside tools and people meet it, over real rclpy."""

import pytest
from action_msgs.msg import GoalStatus
from builtin_interfaces.msg import Duration
from control_msgs.action import FollowJointTrajectory as Follow
from geometry_msgs.msg import TwistStamped
from pytest import approx
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from std_msgs.msg import Bool
from std_srvs.srv import Trigger
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from support.ros_graph import LATCHED

pytestmark = pytest.mark.graph


def trajectory(seconds, **goal):
    point = JointTrajectoryPoint(
        positions=list(goal.values()), time_from_start=Duration(sec=seconds)
    )
    return JointTrajectory(joint_names=list(goal), points=[point])


def send(live, seconds, **goal):
    client = live.client(Follow, "follow_joint_trajectory")
    return client, live.get(
        client.send_goal_async(Follow.Goal(trajectory=trajectory(seconds, **goal)))
    )


class TestTheMonitor:
    def test_follows_a_trajectory_and_gives_the_standard_codes(self, running):
        ended = running.end(send(running, 1, head_joint1=0.5)[1])
        assert (ended.status, ended.result.error_code) == (GoalStatus.STATUS_SUCCEEDED, 0)
        assert running.joints()["head_joint1"] == approx(0.5, abs=0.01)
        for goal, code in (({"tail": 0.0}, -2), ({"head_joint1": 9.0}, -1)):
            ended = running.end(send(running, 1, **goal)[1])
            assert (ended.status, ended.result.error_code) == (GoalStatus.STATUS_ABORTED, code)
            assert next(iter(goal)) in ended.result.error_string

    def test_finishes_a_goal_whose_client_has_gone(self, running):
        running.forget(send(running, 3, head_joint1=-0.5)[0])
        running.wait(lambda: running.joints()["head_joint1"] < -0.49, 30)

    def test_lets_nothing_jump_after_a_stop_in_mid_reach_and_a_move_by_hand(self, running):
        hand = running.node.create_publisher(JointTrajectory, "sim/by_hand", 1)
        _, goal = send(running, 60, lift_joint=0.6)  # It outlasts any wait for the stop.
        running.wait(lambda: running.joints()["lift_joint"] > 0.222)
        assert running.call(Trigger, "safety/stop").success
        assert running.end(goal).result.error_code == Follow.Result.PATH_TOLERANCE_VIOLATED
        before = running.joints()["joint1"]
        moved = trajectory(2, joint1=before + 0.3)
        moved.points.insert(0, JointTrajectoryPoint(positions=[before]))
        for point in moved.points:
            point.velocities = [0.0]
        running.wait(hand.get_subscription_count)
        moved.header.stamp = running.last["joint_states"].header.stamp
        hand.publish(moved)
        running.wait(lambda: running.joints()["joint1"] > before + 0.299 and running.at_rest())
        sent = []
        running.node.create_subscription(
            JointTrajectory, "hardware/joint_trajectory", sent.append, 99
        )
        assert running.kcare("reset")[0] == 0
        assert running.end(send(running, 2, lift_joint=0.3)[1]).result.error_code == 0
        turns = [p.positions[1] for t in sent if "joint1" in t.joint_names for p in t.points]
        assert (min(turns), max(turns)) == approx((before + 0.3,) * 2, abs=0.005)

    def test_refuses_another_robot_file_while_it_is_active(self, running):
        change = Parameter("robot", value="looser.yaml").to_parameter_msg()
        [result] = running.call(
            SetParameters, "safety_monitor/set_parameters", parameters=[change]
        ).results
        assert (result.successful, "read once" in result.reason) == (False, True)

    def test_names_another_publisher_to_the_drivers_and_stops(self, running):
        rival = running.node.create_publisher(TwistStamped, "hardware/cmd_vel", 1)
        running.wait(lambda: running.safety.stopped)
        assert "tester published on hardware/cmd_vel" in running.safety.reason
        assert running.kcare("reset")[1]["code"] == "estop"
        running.node.destroy_publisher(rival)
        running.wait(lambda: running.kcare("reset")[0] == 0)

    def test_stops_for_the_button(self, running):
        button = running.node.create_publisher(Bool, "stop_button", 10)
        running.wait(lambda: button.get_subscription_count() and not running.safety.stopped)
        running.wait(lambda: button.publish(Bool(data=True)) or running.safety.stopped)
        assert "the stop button was pressed" in running.safety.reason
        running.wait(lambda: running.kcare("reset")[0] == 0)

    def test_hears_a_latched_press_that_came_before_it_started(self, running):
        button = running.node.create_publisher(Bool, "bumper", LATCHED)
        started = running.safety.started
        running.process("safety_monitor").kill()
        button.publish(Bool(data=True))
        running.wait(lambda: running.safety.started != started and not running.safety.hold)
        running.wait(lambda: "the bumper was pressed" in running.safety.reason)
        running.node.destroy_publisher(button)
        running.wait(lambda: running.kcare("reset")[0] == 0 and not running.safety.stopped)

    def test_keeps_a_persons_stop_over_a_restart_and_still_opens_the_gripper(self, running):
        assert running.end(send(running, 2, finger_joint=0.01)[1]).result.error_code == 0
        assert running.kcare("stop")[0] == 0
        started = running.safety.started
        running.process("safety_monitor").kill()
        running.wait(lambda: running.safety.started != started and not running.safety.hold)
        assert (running.safety.code, "safety/stop was called" in running.safety.reason) == (
            "estop",
            True,
        )
        assert running.joints()["finger_joint"] == approx(0.01, abs=0.001)
        assert running.kcare("release")[0] == 0
        assert (running.joints()["finger_joint"] > 0.045, running.safety.stopped) == (True, True)
        assert running.kcare("reset")[0] == 0
        running.wait(lambda: not running.safety.stopped)
