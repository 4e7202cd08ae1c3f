"""The benchmarks' two measures of a reaction, on commands whose turn is known."""

import math

import numpy as np
import pytest

from kcare_core.geometry import tool_pose
from kcare_core.motion.pacing import PERIOD_S, Pacer
from kcare_lab.bench.disturbance.reaction import departure_s, reaction_s
from kcare_skills.motion.ik import Solver
from kcare_skills.motion.steering import bent, shift_to
from kcare_skills.motion.timing import time_path
from support.lockstep import KAAIR

AHEAD = np.array([1.0, 0, 0])


def commands(turn_s):
    """Of a swing, whose end is moved 3 cm ahead at this time."""
    solver, start = Solver(KAAIR), np.array(KAAIR.arm.poses.stow)
    goal = solver.solutions(tool_pose((0.7, 0.2, 0.6), math.pi / 2, 0), start)[0]
    moved = solver.solve(tool_pose((0.73, 0.2, 0.6), math.pi / 2, 0), goal, lifting=False)
    pacer, sent = Pacer(time_path(solver.kinematics, np.array([start, goal]), 0.3), 0.0), []
    while segment := pacer.next(sent[-1] if sent else None, now := len(sent) * PERIOD_S):
        sent.append(segment)
        if math.isclose(now + PERIOD_S, turn_s):
            progress = pacer.progress_at(segment, turn_s)
            pacer.motion = bent(
                KAAIR, pacer.motion, shift_to(solver, pacer.motion, moved), progress
            )
    assert sent[-1].positions[-1] == pytest.approx(moved if turn_s < math.inf else goal)
    return sent


@pytest.mark.parametrize(
    ("turn_s", "latest_s", "departs_s"), [(1.5, 0.3, math.inf), (4.0, 0.13, 0.12)]
)
def test_a_bend_goes_the_way_of_the_push_and_is_timed_from_it(turn_s, latest_s, departs_s):
    """At first the tool goes ahead anyway, so a bend is slow to show, and no departure."""
    calm, sent = commands(math.inf), commands(turn_s)
    took_s = reaction_s(KAAIR, calm, sent, turn_s - 0.12, AHEAD)
    assert 0.11 < took_s < latest_s
    assert departure_s(KAAIR, sent, turn_s - 0.12, AHEAD) == pytest.approx(departs_s)
    assert departure_s(KAAIR, sent[: round(turn_s / PERIOD_S) + 9], 0, -AHEAD) == math.inf


def test_a_calm_run_has_no_reaction():
    calm = commands(math.inf)
    for way in (AHEAD, -AHEAD, np.roll(AHEAD, 1), -np.roll(AHEAD, 1)):
        assert reaction_s(KAAIR, calm, calm, 0, way) == departure_s(KAAIR, calm, 0, way) == math.inf
