"""`sim.launch.py` under launch_testing. `test/graph` has the same scenarios for `kcare up`."""

import contextlib
import os
import signal
import tempfile
import unittest
from pathlib import Path

import pytest
from action_msgs.msg import GoalStatus
from std_srvs.srv import Trigger

from support.ros_graph import LiveGraph, private_domain

launch_testing = pytest.importorskip("launch_testing")
launch = pytest.importorskip("launch")
LAUNCH_FILE = Path(__file__).parents[2] / "launch" / "sim.launch.py"
NAMESPACE, KILLED = "robot1", "navigator"


@pytest.mark.launch_test
def generate_test_description():
    held = contextlib.ExitStack()
    domain = held.enter_context(private_domain())
    home = held.enter_context(tempfile.TemporaryDirectory())
    arguments = {"namespace": NAMESPACE, "seed": "3"}.items()
    actions = [
        launch.actions.SetEnvironmentVariable("ROS_DOMAIN_ID", str(domain)),
        launch.actions.SetEnvironmentVariable("KCARE_HOME", home),
        launch.actions.IncludeLaunchDescription(str(LAUNCH_FILE), launch_arguments=arguments),
        launch_testing.actions.ReadyToTest(),
    ]
    return launch.LaunchDescription(actions), {"domain": domain, "held": held}


class TestTheRunningRobot(unittest.TestCase):
    def setUp(self, domain):
        self.live = live = LiveGraph(domain, NAMESPACE)
        self.addCleanup(live.close)
        live.wait(lambda: live.active() and "safety/state" in live.last)

    def test_1_comes_up_with_its_arguments(self):
        state = self.live.last["manager/state"]
        assert (state.seed, state.simulated, len(state.nodes)) == (3, True, 7)
        assert self.live.dashboard().startswith("http://127.0.0.1:")

    def test_2_delivers_the_cup(self):
        result = self.live.ask("bring me the cup from the table")
        assert result.success, result.message
        truth, harm = self.live.verdict()
        assert (("delivered", "cup", "user") in truth, harm) == (True, [])

    def test_3_confirms_a_cancel_at_rest(self):
        goal = self.driving()
        goal.cancel_goal_async()
        assert self.live.end(goal).status == GoalStatus.STATUS_CANCELED
        assert self.live.at_rest()

    def test_4_holds_a_stop_until_a_reset(self):
        live, goal = self.live, self.driving()
        assert live.call(Trigger, "safety/stop").success
        assert live.end(goal).result.code == live.ask("go to the table").code == "estop"
        assert live.at_rest()
        assert live.call(Trigger, "safety/reset").success

    def test_5_gets_over_the_death_of_a_node(self):
        live, goal = self.live, self.driving()
        os.kill(pid := live.nodes()[KILLED].pid, signal.SIGKILL)
        assert live.end(goal).result.code == "node_lost"
        live.wait(lambda: live.nodes()[KILLED].pid != pid and live.active())
        assert live.ask("go to the table").success

    def test_6_is_left_driving_for_the_shutdown(self):
        assert self.driving().accepted

    def driving(self):
        goal = self.live.start("go to the counter")
        self.live.until_driving()
        return goal


@launch_testing.post_shutdown_test()
class TestTheShutdown(unittest.TestCase):
    def test_every_node_exits_0(self, proc_info, held):
        held.close()
        assert [process.returncode for process in proc_info] == [0] * 11
