"""The skills' gripper and the monitor's sense of a hold, on fingers that close like a spring."""

import asyncio

import numpy as np
import pytest

from kcare.wiring.virtual_time import VirtualLoop
from kcare_core.comms.signals import JointState
from kcare_core.tasks import race
from kcare_skills.body.gripper import Gripper
from safety_monitor.checks.arm.grip import deepest_grip
from safety_monitor.senses.grip import GripDetector
from support.lockstep import KAAIR

PER_METRE = 0.5


class Fingers:
    """They stand in for the world and the streamer. A thing takes the share `give` of a push."""

    def __init__(self, thing, give=0.0):
        self.thing, self.give, self.sent, self.deepest = thing, give, 0.1, 0.0
        self.joint_states, self.gripper = self, Gripper(KAAIR, self, self)

    def joints(self, _=None):
        pushed = max(self.thing - self.sent, 0)
        return np.array([self.sent + (1 - self.give) * pushed]) * PER_METRE

    async def fresh(self):
        await asyncio.sleep(0.02)

    async def play(self, _, motion, cue=None):
        self.sent = motion.positions[-1, 0] / PER_METRE
        self.deepest = max(self.deepest, self.joints()[0] - self.sent * PER_METRE)

    def grip(self, expected):
        loop = VirtualLoop()
        try:
            return loop.run_until_complete(self.gripper.grip(expected))
        finally:
            loop.close()

    def felt(self, held=False):
        """Whether the monitor has a hold half a second on."""
        grip, still = GripDetector(KAAIR), np.zeros(1)
        grip.holds(JointState(0.0, (), still, still, still), 0.0, False)
        state = JointState(0.5, (), self.joints(), still, still)
        return grip.holds(state, self.sent * PER_METRE, held)


THINGS = [
    (0.002, 0.002, 0.0),
    (0.003, 0.018, 0.0),
    (0.007, 0.004, 0.0),
    (0.065, 0.05, 0.0),
    (0.035, 0.05, 0.0),
    (0.05, 0.05, 0.8),
]


@pytest.mark.parametrize(("width", "expected", "give"), THINGS)
def test_a_thin_soft_or_misjudged_thing_is_held(width, expected, give):
    fingers = Fingers(width, give)
    assert (fingers.grip(expected), fingers.gripper.gripping, fingers.felt()) == (True,) * 3


@pytest.mark.parametrize(("width", "expected", "give"), THINGS)
def test_a_grip_stays_within_the_monitors_limit(width, expected, give):
    fingers = Fingers(width, give)
    fingers.grip(expected)
    assert fingers.deepest < deepest_grip(KAAIR)


def test_a_soft_thing_is_not_squeezed_flat():
    fingers = Fingers(0.05, 0.8)
    fingers.grip(0.05)
    assert fingers.gripper.width > 0.025


@pytest.mark.parametrize("effort", [-50.0, -0.4, np.nan], ids=["newtons", "amperes", "none"])
def test_a_load_is_still_held_after_a_restart(effort):
    state = JointState(0.0, (), np.array([0.06 * PER_METRE]), np.zeros(1), np.array([effort]))
    assert GripDetector(KAAIR).holds(state, None, False)


def test_empty_fingers_hold_nothing():
    fingers = Fingers(0.0)
    assert (fingers.grip(0.03), fingers.gripper.gripping, fingers.felt()) == (False,) * 3


@pytest.mark.parametrize(
    ("width", "then", "slipped"), [(0.05, 0.045, False), (0.05, 0, True), (0.002, 0, True)]
)
def test_only_a_thing_that_is_gone_has_slipped(width, then, slipped):
    fingers = Fingers(width)
    fingers.grip(width)
    fingers.thing = then
    assert (fingers.gripper.slipped, fingers.felt(held=True)) == (slipped, not slipped)


@pytest.mark.parametrize("then", [0.045, 0.05])
def test_a_hold_is_made_good_when_its_load_shifts_to_a_narrower_part(then):
    fingers = Fingers(0.05)
    fingers.grip(0.05)
    fingers.thing = then
    asyncio.run(fingers.gripper.keep_hold())
    assert then - fingers.sent == pytest.approx(KAAIR.gripper.squeeze, abs=0.001)
    assert (fingers.gripper.slipped, fingers.deepest < deepest_grip(KAAIR)) == (False, True)


@pytest.mark.parametrize(
    ("narrowing", "sliding"),
    [
        (lambda t: 0.008 * t, True),
        (lambda t: 0.007 * (t > 0.4), False),
        (lambda t: 0.002 * t, False),
    ],
    ids=["slides out", "settles", "gives"],
)
def test_only_a_load_that_keeps_getting_narrower_is_sliding_out(narrowing, sliding):
    fingers, loop = Fingers(0.05), VirtualLoop()
    fingers.joints = lambda _: np.array([(0.05 - narrowing(loop.time() - began)) * PER_METRE])
    began, waits = loop.time(), [fingers.gripper.until_sliding(), asyncio.sleep(2, False)]
    assert loop.run_until_complete(race(*waits)) == sliding
    loop.close()


def test_a_soft_thing_is_not_squeezed_further_to_keep_hold_of_it():
    fingers = Fingers(0.05, 0.8)
    fingers.grip(0.05)
    sent = fingers.sent
    asyncio.run(fingers.gripper.keep_hold())
    assert fingers.sent == sent


def test_fingers_that_lag_as_they_close_hold_nothing():
    state = JointState(0.0, (), np.array([0.03]), np.array([-1.0]), np.zeros(1))
    assert not GripDetector(KAAIR).holds(state, 0.02, False)
