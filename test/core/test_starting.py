"""A goal that comes just after the start, while news is still on its way to a node."""

import asyncio

import pytest

from kcare.wiring.lockstep import run_lockstep
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.messages import SafetyState
from kcare_core.comms.signals import PoseEstimate
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.tasks import race
from kcare_core.world.safety import SafetyView
from kcare_core.world.sensors import Stream


def ending(start, topic, news, discovery_s=0.0):
    """The code that `start(bus)` ends with. `news` has a message's maker for each delay."""

    async def main(graph):
        bus = graph.bus
        bus.discovery_left_s = lambda: discovery_s
        publisher, work = bus.publisher(topic), start(bus)
        for delay_s, make in news.items():
            asyncio.get_running_loop().call_later(
                delay_s, lambda make=make: publisher.publish(make(bus.now()))
            )
        await asyncio.sleep(0.01)
        try:
            await work()
        except Failure as failure:
            return failure.code
        return Code.OK

    return run_lockstep(Setup(Settings()), main, ())


def held(now):
    return SafetyState(now, True, Code.NODE_LOST, "the agent node is not active")


def free(now):
    return SafetyState(now, False)


def stopped(now):
    return SafetyState(now, True, Code.ESTOP, "the button was pressed")


@pytest.mark.parametrize(
    ("news", "code"),
    [
        ({0: held, 1: free}, Code.OK),
        ({6: free}, Code.OK),
        ({0: held, 2: free}, Code.NODE_LOST),
        ({0: stopped, 0.1: free}, Code.ESTOP),
        ({}, Code.NODE_LOST),
    ],
)
def test_a_goal_waits_for_the_monitor_s_news_and_never_for_a_reset(news, code):
    assert ending(lambda bus: SafetyView(bus).admit, ports.SAFETY_STATE, news, 10) is code


@pytest.mark.parametrize(("later", "code"), [(free, Code.OK), (stopped, Code.ESTOP)])
def test_a_hold_that_has_ended_stops_no_goal_of_a_node_whose_clock_trails(later, code):
    def start(bus):
        view = SafetyView(bus)

        async def work():
            await view.admit()
            await race(asyncio.sleep(1), view.interruption(view.now()))

        return work

    def ahead(make):
        return lambda now: make(now + 0.3)

    news = {0: ahead(held), 0.1: ahead(free), 0.5: ahead(later)}
    assert ending(start, ports.SAFETY_STATE, news, 10) is code


@pytest.mark.parametrize(("discovery_s", "code"), [(10, Code.OK), (0, Code.HW_FAULT)])
def test_a_sensor_is_not_silent_while_it_may_be_undiscovered(discovery_s, code):
    news = {6: lambda now: PoseEstimate(now, Pose2D())}
    assert ending(lambda bus: Stream(bus, ports.POSE).fresh, ports.POSE, news, discovery_s) is code
