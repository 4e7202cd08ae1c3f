"""Each node killed and frozen in the middle of a motion."""

import math
import signal

import pytest
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PoseStamped

from support.lockstep import HOME

pytestmark = pytest.mark.graph
QUICK = {"killed": ("skills", "vision_bridge"), "frozen": ("safety_monitor",)}


def losses(*nodes):
    return [
        pytest.param(
            node, number, id=f"{node}-{how}", marks=[pytest.mark.slow] * (node not in QUICK[how])
        )
        for node in nodes
        for how, number in (("killed", signal.SIGKILL), ("frozen", signal.SIGSTOP))
    ]


def lose(live, node, number):
    """Send the robot to the further of two places, and signal the node once it is under way."""
    live.last.pop("pose", None)
    listening = live.listen(PoseStamped, "pose")
    live.wait(lambda: "pose" in live.last)
    live.node.destroy_subscription(listening)
    here = live.last["pose"].pose.position
    place = max(
        ("drawer", "shelf"), key=lambda n: math.dist(HOME.box(n).pose[:2], (here.x, here.y))
    )
    run, lost = live.spawn("run", f"go to the {place}"), live.process(node)
    live.until_driving()
    lost.send_signal(number)
    return run, lost, f"go to the {place}"


def until_back(live, node, lost):
    live.wait(lambda: not lost.is_running())
    live.last.pop("manager/state")
    live.wait(lambda: live.active() and lost.pid not in {n.pid for n in live.nodes().values()})
    live.wait(lambda: not live.safety.stopped)
    assert live.process(node) != lost


class TestALostNode:
    @pytest.mark.parametrize(
        ("node", "number"),
        losses("navigator", "skills", "agent", "safety_monitor", "manager", "simulator"),
    )
    def test_brings_the_robot_to_rest_and_the_next_goal_works(self, running, node, number):
        run, lost, request = lose(running, node, number)
        status, out = running.finish(run)
        assert (status, out["code"], node in out["message"]) == (1, "node_lost", True), out
        running.wait(running.at_rest, 30)
        until_back(running, node, lost)
        assert running.at_rest()
        status, out = running.kcare("run", request)
        assert (status, out["harm"]) == (0, []), out

    @pytest.mark.parametrize(("node", "number"), losses("vision_bridge", "planner"))
    def test_that_is_not_vital_only_degrades_the_robot(self, running, node, number):
        said, still = [], {"vision_bridge": "can drive", "planner": "single skills work"}[node]
        listening = running.node.create_subscription(
            DiagnosticArray, "diagnostics", lambda m: said.extend(s.message for s in m.status), 10
        )
        run, lost, request = lose(running, node, number)
        running.wait(lambda: any(still in message for message in said))
        assert not running.safety.stopped
        running.node.destroy_subscription(listening)
        assert running.finish(run)[1]["code"] in ("", "node_lost", "perception_unavailable")
        assert running.at_rest()
        until_back(running, node, lost)
        assert running.kcare("run", request)[0] == 0
