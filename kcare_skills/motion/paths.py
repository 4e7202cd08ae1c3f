"""Collision-free paths between two configurations of the arm."""

import itertools
from typing import Any

import numpy as np
from ompl import base, geometric, util

from kcare_core.geometry import Array
from kcare_core.model.collision import Collisions
from kcare_skills.motion.ik import Solver

MAX_ITERATIONS = 400
SEARCH_MARGIN = 1.5
"""How far the search may stray beyond its two ends, in radians."""
SEARCH_STEP, CHECK_STEP = 0.6, 0.02
SLIDE_WEIGHT = 3.0
"""A metre of lift counts as this many radians."""
LIFTING_SHARES = (0.55, 0.35, 0.18)
"""The shares of its path that the arm covers while the lift moves, which beats taking turns."""


def line_is_free(collisions: Collisions, start: Array, end: Array) -> bool:
    """Return whether the straight joint-space line between two configurations is free."""
    points = collisions.resample(np.array([start, end]))
    return all(map(collisions.free, itertools.chain(points[::8], points)))


def simple_path(
    solver: Solver, collisions: Collisions, start: Array, goal: Array
) -> list[Array] | None:
    """Return the corners of a straight path, or of one that clears things by raising the lift."""
    paths = [[start, goal]]
    if (lift := solver.lift) is not None:
        high = max(start[lift], goal[lift])
        low_end, high_end = sorted((start, goal), key=lambda end: end[lift])
        for share in LIFTING_SHARES:
            corner = low_end + share * (high_end - low_end)
            corner[lift] = high
            paths.append([start, corner, goal])
        for height in np.linspace(high, solver.upper[lift], 3):
            up, over = start.copy(), goal.copy()
            up[lift] = over[lift] = height
            paths += [[start, up, goal], [start, over, goal], [start, up, over, goal]]
    for path in paths:
        if all(line_is_free(collisions, *leg) for leg in itertools.pairwise(path)):
            return path
    return None


def searched_path(
    solver: Solver,
    collisions: Collisions,
    start: Array,
    goal: Array,
    level: bool,
    seed: int,
    attempt: int,
) -> list[Array] | None:
    """Return the corners of a path found by RRT-Connect. With `level`, the tool keeps its tilt."""
    basis = solver.level_directions(start) if level else np.eye(len(start))
    if solver.lift is not None:
        basis[solver.lift] /= SLIDE_WEIGHT
    end = np.linalg.lstsq(basis, goal - start)[0]
    size = len(end)

    def joints(state: Any) -> Array:
        return start + basis @ [state[axis] for axis in range(size)]

    def valid(state: Any) -> bool:
        arm = joints(state)
        inside = np.all(
            (arm >= np.minimum(solver.lower, start)) & (arm <= np.maximum(solver.upper, start))
        )
        return bool(inside) and collisions.free(arm)

    util.setLogLevel(util.LogLevel.LOG_NONE)
    util.RNG.setSeed(seed + 1 + attempt)
    space, bounds = base.RealVectorStateSpace(size), base.RealVectorBounds(size)
    first, last = space.allocState(), space.allocState()
    for axis, value in enumerate(end):
        bounds.setLow(axis, min(value, 0) - SEARCH_MARGIN)
        bounds.setHigh(axis, max(value, 0) + SEARCH_MARGIN)
        first[axis], last[axis] = 0.0, value
    space.setBounds(bounds)
    problem = geometric.SimpleSetup(space)
    problem.setStateValidityChecker(valid)
    problem.setStartAndGoalStates(first, last)
    information = problem.getSpaceInformation()
    information.setStateValidityCheckingResolution(CHECK_STEP / space.getMaximumExtent())
    planner = geometric.RRTConnect(information)
    planner.setRange(SEARCH_STEP)
    problem.setPlanner(planner)
    iterations = itertools.count()
    problem.solve(
        base.PlannerTerminationCondition(lambda: next(iterations) > MAX_ITERATIONS * (1 + attempt))
    )
    if not problem.haveExactSolutionPath():
        return None
    path = problem.getSolutionPath()
    problem.getPathSimplifier().reduceVertices(path, 100, 30, 1.0)
    corners = [joints(path.getState(index)) for index in range(path.getStateCount() - 1)]
    return [*corners, goal] if line_is_free(collisions, corners[-1], goal) else None
