"""The objects of a site, each at a seeded spot on or in its place."""

import math

import mujoco
import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.site import CLOSABLE, Site
from kcare_core.geometry import Box, Pose2D
from kcare_core.home.fronts import front_of
from kcare_sim.scene.furniture import BOARD_M
from kcare_sim.scene.parts import add_body, add_shape, body_name

FROM_FRONT_M = (0.10, 0.32)
"""Where people leave things: within easy reach of the front edge."""
EDGE_M = 0.05
GAPS_M = (0.1, 0.07, 0.02)
"""Room between two objects. A narrower gap is taken only if the wider does not fit."""
TRIES = 200
SHUT_IN_M = (0.13, 0.2, 0.17)
"""In a drawer or a cabinet: the least and the most from the front, and the least from a side."""
DROPS, DROP_M, SPILL_M = 7, 0.036, 0.028


def add_objects(
    spec: mujoco.MjSpec, site: Site, boxes: dict[str, Box], rng: np.random.Generator
) -> None:
    """An object with no `at` goes on a surface that the seed chooses."""
    surfaces = [name for name, place in site.places.items() if place.kind == "surface"]
    taken = {
        under: [boxes[name] for name, place in site.places.items() if place.rests_on == under]
        for under in site.places
    }
    for name, item in site.objects.items():
        if not (item.at or surfaces):
            raise ConfigError(f"{site.path}: objects.{name}.at: the site has no surface for it")
        at = item.at or surfaces[rng.integers(len(surfaces))]
        look, box = site.appearance(name), boxes[at]
        radius = math.hypot(*look.size[:2]) / 2 if look.shape == "box" else look.size[0] / 2
        floor = box.top if site.kind(at) == "surface" else box.bottom + BOARD_M / 2
        if shut_in := site.kind(at) in CLOSABLE:
            floor = front_of(site.places[at], box).floor
        pose = _free_spot(box, radius, taken[at], rng, shut_in)
        if pose is None:
            raise ConfigError(f"{site.path}: objects.{name}.at: no room is left at '{at}'")
        taken[at].append(Box(pose, *look.size[:2], 0, 0))
        body = add_body(spec, name, pose, floor + look.size[2] / 2)
        body.add_freejoint()
        geom = add_shape(body, look.size, (0, 0, 0), look.color, look.shape, mass=item.mass)
        geom.solref = (0.04 if item.wipes else 0.008, 1)
        if look.shape == "sphere":
            geom.condim = 6  # Rolling friction: fruit is not a ball bearing.
    if wet := site.spill.at:
        if not (pose := _free_spot(boxes[wet], SPILL_M + DROP_M, taken[wet], rng, False)):
            raise ConfigError(f"{site.path}: spill.at: no room is left at '{wet}'")
        _add_spill(spec, pose, boxes[wet].top, site.spill.color, rng)


def drop_name(index: int) -> str:
    return body_name(f"spill/{index}")


def _add_spill(
    spec: mujoco.MjSpec, middle: Pose2D, height: float, color: str, rng: np.random.Generator
) -> None:
    for index, turn in enumerate(np.linspace(0, math.tau, DROPS)):
        away = Pose2D(bool(index) * SPILL_M * rng.uniform(0.6, 1))
        x, y, _ = middle.compose(Pose2D(yaw=turn)).compose(away)
        drop = spec.worldbody.add_body(name=drop_name(index), pos=(x, y, height), mocap=True)
        size = (DROP_M, DROP_M, 0.001)
        add_shape(drop, size, (0, 0, 0), color, "cylinder", contype=0, conaffinity=0)


def _free_spot(
    box: Box, radius: float, taken: list[Box], rng: np.random.Generator, shut_in: bool
) -> Pose2D | None:
    inset = radius + EDGE_M
    side, middle = max(box.width / 2 - inset, 0), box.depth / 2
    nearest = min(max(FROM_FRONT_M[0], inset), middle)
    farthest = max(min(FROM_FRONT_M[1], box.depth - inset), nearest)
    if shut_in:
        nearest, farthest = (min(each, middle) for each in SHUT_IN_M[:2])
        side = max(box.width / 2 - SHUT_IN_M[2], 0)
    for gap in GAPS_M:
        for _ in range(TRIES):
            ahead, across = middle - rng.uniform(nearest, farthest), rng.uniform(-side, side)
            pose = box.pose.compose(Pose2D(ahead, across, rng.uniform(-math.pi, math.pi)))
            if all(other.footprint_distance(pose[:2]) > radius + gap for other in taken):
                return pose
    return None
