"""How the graph starts and ends, and what it does when a process does not."""

import signal

import psutil
import pytest
from kcare_interfaces.msg import Heartbeat

from support.lockstep import HOME, changed
from support.ros_graph import LATCHED

pytestmark = pytest.mark.graph


def gone(processes):
    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(alive, processes))


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_ending_kcare_up_leaves_no_process(live, number, status):
    up = live.up()
    nodes = psutil.Process(up.pid).children(recursive=True)
    assert len(nodes) == 9
    live.start("go to the counter")
    live.until_driving()
    up.send_signal(number)
    assert live.finish(up)[0] == status
    live.wait(lambda: gone(nodes), 20)


def test_a_stop_with_no_robot_names_the_monitor(live):
    status, out = live.kcare("stop")
    assert (status, "safety_monitor" in out["message"]) == (1, True)


def test_a_node_that_cannot_be_configured_is_bad_config(live, tmp_path):
    site = changed(
        HOME, tmp_path, places__nightstand__size=[0.1, 0.1, 0.5], objects__cup__at="nightstand"
    )
    status, out = live.kcare("run", "go to the table", "--site", site)
    assert (status, "no room is left for it at 'nightstand'" in out["message"]) == (2, True)


def test_a_node_that_dies_while_it_starts_is_named(live):
    run = live.spawn("run", "go to the table")

    def planners():
        return [p for p in psutil.Process(run.pid).children() if "planner" in p.cmdline()]

    live.wait(planners)
    planners()[0].kill()
    status, out = live.finish(run)
    assert (status, out["code"], "planner" in out["message"]) == (1, "node_lost", True)


@pytest.mark.parametrize(
    ("node", "setting"), [("planner", "seed:=-1"), ("manager", "seed:=one"), ("display", "site:=x")]
)
def test_a_node_with_a_bad_parameter_exits_2(live, node, setting):
    process = live.python("-m", "kcare.wiring.node", node, "--ros-args", "-p", setting)
    live.wait(lambda: process.poll() is not None)
    assert process.returncode == 2


@pytest.mark.slow
def test_ctrl_c_under_a_launcher_ends_the_monitor_after_the_nodes_that_command_it(live):
    up = live.up()
    goal = live.start("go to the counter")
    live.until_driving()
    states = []
    for node in ("agent", "skills", "safety_monitor"):
        live.node.create_subscription(Heartbeat, f"{node}/heartbeat", states.append, LATCHED)
    live.wait(lambda: len({beat.node for beat in states}) == 3)
    nodes = psutil.Process(up.pid).children()
    for process in nodes * 2:
        process.send_signal(signal.SIGINT)
    assert live.end(goal).result.code == "node_lost"
    live.wait(lambda: gone(nodes))
    ended = list(dict.fromkeys(beat.node for beat in states if beat.state != "active"))
    assert ended == ["agent", "skills", "safety_monitor"]


class TestARunningRobot:
    def test_ctrl_c_on_a_run_cancels_it_and_leaves_the_robot_at_rest(self, running):
        run = running.spawn("run", "go to the counter")
        running.until_driving()
        run.send_signal(signal.SIGINT)
        status, out = running.finish(run)
        assert (status, out["status"]) == (1, "cancelled")
        assert running.at_rest()

    def test_a_running_robot_refuses_a_second_one_and_another_seed(self, running):
        assert running.kcare("up")[1]["code"] == "busy"
        status, out = running.kcare("run", "go to the table", "--seed", "4")
        assert (status, "--seed" in out["message"]) == (2, True)
