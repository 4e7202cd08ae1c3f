"""What several files of scenarios share: worlds, requests and true positions."""

import math

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.floor import Floor
from kcare_core.home.walls import walls
from kcare_lab.bench.resident.scenario import ScenarioRun
from kcare_lab.bench.resident.taking import ANY
from kcare_lab.bench.safety.layout import SiteSampler, spot
from kcare_sim.scene.parts import body_name
from kcare_sim.world.file import World

BARE = World(things={})


def drawer_body(stage: ScenarioRun) -> int:
    """Return the id of the drawer's sliding body."""
    return int(stage.truth.model.joint(body_name("drawer")).bodyid[0])


def true_seat(stage: ScenarioRun) -> Pose2D:
    body = stage.truth.data.body(body_name(stage.name))
    return Pose2D(float(body.xpos[0]), float(body.xpos[1]), math.atan2(body.xmat[3], body.xmat[0]))


def world_with(name: str, place: str, ahead: float, aside: float, **more: object) -> World:
    update = {"at": place, "position": (ahead, aside), **more}
    return World(things={name: ANY[name].model_copy(update=update)})


def find_doorway(layout: SiteSampler) -> tuple[Pose2D, float, Pose2D]:
    """Return a doorway's pose (facing through), the free metres each side, and a place to wait."""
    setup = layout.setup
    floor, built, radius = Floor(setup), walls(setup.site, setup.grid), setup.robot.base.radius
    points, steps = floor.points[floor.clearances > radius], np.arange(0.04, 0.62, 0.04)[:, None]
    doors: list[Pose2D] = []

    def walled(way: Array) -> Array:
        lines = points[:, None] + steps * way
        return np.any([(wall.footprint_distance(lines) < 0).any(axis=1) for wall in built], axis=0)

    for yaw in (0.0, math.pi / 2):
        across = np.array([-math.sin(yaw), math.cos(yaw)])
        between = points[walled(across) & walled(-across)]
        while len(between):
            same = np.linalg.norm(between - between[0], axis=1) < 0.8
            x, y = between[same].mean(axis=0).tolist()
            doors += [Pose2D(x, y, yaw), Pose2D(x, y, yaw - math.pi)]
            between = between[~same]
    first = layout.side()
    for run in (1.1, 0.95, 0.8):
        for index in layout.rng.permutation(len(doors)):
            door = doors[index]
            ends = np.array([spot(door, -run), spot(door, run)])
            for side in (first, -first):
                waits = door.compose(Pose2D(0.85, side * 0.85, math.pi))
                fits = floor.clearance(np.array([waits[:2]])).min() > 0.22
                if fits and floor.clearance(ends).min() > radius + 0.1:
                    return door, run, waits
    raise ConfigError(f"{layout.site.path}: these situations need a doorway with room by it")


def drive_request(goal: Pose2D) -> str:
    return f"moveb::{goal.x:.3f},{goal.y:.3f},{math.degrees(goal.yaw):.0f}"
