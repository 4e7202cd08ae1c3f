"""Scanned objects for the disturbance benchmark, in place of the site's objects."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
from scipy.spatial import ConvexHull

from kcare.wiring.graph import SIMULATOR
from kcare.wiring.lockstep import Lockstep
from kcare_core.codes import ConfigError
from kcare_core.comms import percepts, ports
from kcare_core.config.robot import RobotConfig
from kcare_core.config.setup import Setup
from kcare_core.geometry import apply
from kcare_lab.bench.disturbance.kinds import NEIGHBOUR_M
from kcare_lab.bench.things.objects import BenchObject, load_objects
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.simulator import Simulator
from kcare_sim.world.file import Thing, World, load_world
from kcare_skills.server import SkillServer
from vision_bridge.detectors.naming import load_namer

LONGEST_M = NEIGHBOUR_M - 0.01
"""The greatest length of an object. Two longer ones would touch before they are swapped."""
BALL = 0.85
"""An object is a ball if its least radius is over this share of its greatest."""

Pair = tuple[BenchObject, BenchObject]
"""The object that is disturbed, and the one that it may be swapped with."""


def movable(folder: Path, robot: RobotConfig) -> list[BenchObject]:
    """Return the objects that can be held, swapped and pushed without rolling.

    Raises ConfigError if they are of fewer than two categories.
    """
    if "siglip" in robot.vision.detectors:
        load_namer(robot.vision.siglip.model)
    pool = [
        each
        for each in load_objects(folder)
        if each.mesh.size[:2].max() < LONGEST_M and not _is_ball(each)
        if each.fits(robot.gripper.max_width, lying=False)
    ]
    if len({each.category for each in pool}) < 2:
        raise ConfigError(f"{folder}: this needs two kinds of small object that do not roll")
    return pool


def pair(pool: Sequence[BenchObject], seed: int, index: int) -> Pair:
    """Return the episode's object, in a seeded order, and the next one of another category."""
    order = np.roll(np.random.default_rng(seed).permutation(len(pool)), -index)
    first, *others = (pool[place] for place in order)
    return first, next(each for each in others if each.category != first.category)


def world_with(setup: Setup, present: Sequence[BenchObject], place: str) -> World:
    """Return the usual world with only these objects in it, each named by its category."""
    things = {each.category: Thing(**each.entry(lying=False), at=place) for each in present}
    return load_world(setup)[1].model_copy(update={"things": things})


async def point_out(graph: Lockstep, name: str, place: str) -> None:
    """Tell vision which thing is meant, so that no question or closer look precedes the reach."""
    simulator = cast(Simulator, graph.components[SIMULATOR.name])
    body = cast(SkillServer, graph.components[ports.RUN_SKILL.node]).body
    await body.world.ready()
    survey = await body.vision.survey(place)
    believed = body.world.pose().compose(true_pose(simulator.scene, body.robot).inverse())
    there = apply(believed.matrix(), simulator.truth.position(name))
    for found in sorted(survey.detections, key=lambda each: math.dist(each.position, there))[:1]:
        (await graph.bus.call(ports.LABEL, percepts.LabelRequest(found.id, name, "yes"))).check()


def _is_ball(bench_object: BenchObject) -> bool:
    corners = bench_object.mesh.turned(np.eye(3)).corners
    nearest = -ConvexHull(corners).equations[:, 3].max()
    return bool(nearest > BALL * np.linalg.norm(corners, axis=1).max())
