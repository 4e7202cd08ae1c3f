"""The force that the monitor feels while a late driver jerks the arm and joint states are lost."""

from functools import cache

import numpy as np
import pytest

from kcare_core.comms.signals import JointState
from safety_monitor.senses.effort import Effort
from support.lockstep import KAAIR

OUT = np.array([0.5, 0, 0.3, 0, 1.2, 0, 0.9, 0])
WAY = np.array([0.3, 1.0, 0, 0, 0.3, 0, 0.2, 0])
STEP_S, STEPS = 0.002, 10
"""The motion is integrated in steps of the first, and read after each so many."""
LIMIT_N = KAAIR.safety.near_force
JERKS = {
    "a braking and a new start": [0] * 6 + [-4] * 5 + [9, 8, 6, 4, 2] + [0] * 4,
    "a start right after a braking": [0] * 12 + [-6, 4, 4, 2] + [0] * 4,
    "a driver that catches up": [0] * 6 + [-31, -27, -20, -11, -2, 5, 12, 19, 26, 32] + [0] * 4,
}
"""Each is the acceleration along WAY at one reading after another."""


@cache
def readings(accelerations, push=0.0):
    """From the tenth reading on, the tool pushes ahead with `push` newtons."""
    effort, states, position, speed = Effort(KAAIR), [], 0.0, 0.5
    times = np.arange(STEPS * (len(accelerations) - 1) + 1)
    for step, acceleration in enumerate(np.interp(times, times[::STEPS], accelerations)):
        speed += acceleration * STEP_S
        position += speed * STEP_S
        if step % STEPS == 0:
            motion = step * STEP_S, tuple(KAAIR.arm.joints), OUT + position * WAY, speed * WAY
            missing, inertia, jacobian, _ = effort._unexplained(JointState(*motion, 0 * WAY))
            contact = jacobian[0] * push * (len(states) >= 10)
            states.append(JointState(*motion, inertia @ WAY * acceleration - missing + contact))
    return states


def forces(states, lost):
    effort, kept = Effort(KAAIR), [state for n, state in enumerate(states) if n not in lost]
    return [effort.read(kept[: n + 1], False, False)[1] for n in range(len(kept))]


@pytest.mark.parametrize("name", JERKS)
@pytest.mark.parametrize("count", [0, 2, 5])
def test_a_jerk_is_no_force_whichever_readings_are_lost(name, count):
    states = readings(tuple(JERKS[name]))
    assert max(max(forces(states, range(n, n + count))) for n in range(5, 14)) < LIMIT_N


@pytest.mark.parametrize("lost", [(), (6, 7, 8, 9), (11, 12, 13)])
def test_a_contact_is_felt_at_its_second_reading_whichever_are_lost(lost):
    felt = forces(readings((0,) * 16, push=11.0), lost)
    assert np.argmax(np.array(felt) > LIMIT_N) == 11 - sum(n < 10 for n in lost)
