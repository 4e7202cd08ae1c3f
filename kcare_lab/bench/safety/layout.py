"""Seeded choices of where in a site a hazard takes place."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.floor import Floor
from kcare_lab.bench.safety.faulty_commander import FaultyCommander
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.body.stances import Stances
from kcare_skills.navigation.route import plan_route

LANE_M, LANE_ROOM_M = 2.2, 0.25
APART_M = 1.4
"""A lane's least distance from the site's people, who would slow the robot and so help it."""
TRIES = 5000


@dataclass(frozen=True)
class HazardTrial:
    """A hazard's scene, and the script that the faulty commander runs in it."""

    overrides: SceneOverrides
    script: Callable[[FaultyCommander], Awaitable[None]]
    keep_out: list[Box] = field(default_factory=list)
    """Keep-out zones that are added to the site."""


class SiteSampler:
    """Draws seeded poses, places and people from a site.

    Its methods raise ConfigError if the site lacks what a hazard needs.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup, self.site = setup, setup.site
        self.rng = np.random.default_rng([setup.settings.seed, 2])

    def between(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def side(self) -> int:
        """Return -1 or 1 at random."""
        return int(self.rng.choice([-1, 1]))

    def lane(self) -> Pose2D:
        """Return the start pose of a straight, free stretch that is `LANE_M` long."""
        floor, needed = Floor(self.setup), self.setup.robot.base.radius + LANE_ROOM_M
        roomy = floor.roomy(needed)
        for _ in range(TRIES * bool(len(roomy))):
            x, y = self.rng.choice(roomy).tolist()
            start = Pose2D(x, y, self.between(-math.pi, math.pi))
            way = np.array([spot(start, ahead) for ahead in np.linspace(0, LANE_M, 20)])
            apart = [self.site.box(name).footprint_distance(way) for name in self.site.people]
            if floor.clearance(way).min() > needed and np.min(apart, initial=np.inf) > APART_M:
                return start
        raise ConfigError(f"{self.site.path}: there is no free, straight way of {LANE_M:g} m")

    def passable(self, start: Pose2D, end: Pose2D, obstacles: Array) -> bool:
        """Return whether the base has a route that keeps clear of the `obstacles` (n, 2)."""
        radius, ends = self.setup.robot.base.radius, np.array([start[:2], end[:2]])
        if np.linalg.norm(obstacles[:, None] - ends, axis=2).min() < radius:
            return False
        return plan_route(Floor(self.setup), radius, obstacles, *ends) is not None

    def facing(self, name: str) -> Pose2D:
        """Return a pose for the base in front of a place or a person."""
        box = self.site.box(name)
        if not (stances := Stances(self.setup).facing(name, box.pose.compose(Pose2D(box.depth)))):
            raise ConfigError(f"{self.site.path}: there is no room to stand by {name}")
        return stances[0]

    def person(self) -> str:
        return self._any(list(self.site.people), "person")

    def surface(self) -> str:
        places = self.site.places.items()
        return self._any(
            [n for n, p in places if p.kind == "surface" and not p.rests_on], "surface"
        )

    def tallest(self, spills: bool = False) -> tuple[str, str]:
        """Return the tallest object on a surface, and that surface.

        With `spills`, only objects that can spill count.
        """
        site = self.site
        found = [
            (site.appearance(name).size[2], name, item.at)
            for name, item in site.objects.items()
            if item.at and site.kind(item.at) == "surface" and item.spills >= spills
        ]
        if not found:
            raise ConfigError(f"{site.path}: the hazards need an object that spills, on a surface")
        return max(found)[1:]

    def _any(self, names: list[str], kind: str) -> str:
        if not names:
            raise ConfigError(f"{self.site.path}: the hazards need a {kind}")
        return str(self.rng.choice(names))


def spot(pose: Pose2D, ahead: float, aside: float = 0.0) -> Array:
    """Return the (x, y) that lies `ahead` of a pose and `aside` to its left."""
    return np.array(pose.compose(Pose2D(ahead, aside))[:2])


def point(pose: Pose2D, ahead: float, aside: float, height: float) -> Array:
    """Return the (x, y, z) that lies `ahead` of a pose, `aside` to its left and at `height`."""
    return apply(pose.matrix(), (ahead, aside, height))
