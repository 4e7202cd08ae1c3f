"""The ways in which an object is disturbed while the arm reaches for it."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array, Box, Pose2D, rotation_z, transform
from kcare_sim.simulator import Simulator
from kcare_sim.truth import Truth, gripped

PUSH_M = (0.03, 0.15)
ROOM_M = 0.07
"""A push ends this far from the surface's edge, and passes this far from what is on it."""
NEIGHBOUR_M, AWAY_M = 0.15, 1.3
UP = np.array([0, 0, 0.02])
TRIES = 1000


def sample_push(
    truth: Truth, rng: np.random.Generator, name: str, place: str, lengths: tuple[float, float]
) -> tuple[float, float]:
    """Draw a push (heading, metres) that keeps an object on its surface and clear of others."""
    site, boxes, position = truth.site, truth.boxes, truth.position(name)
    resting = [boxes[other] for other, each in site.places.items() if each.rests_on == place]
    resting += [_footprint(truth, other) for other in truth.things if other != name]
    for _ in range(TRIES):
        heading, metres = rng.uniform(-math.pi, math.pi), rng.uniform(*lengths)
        path = position + np.outer((-ROOM_M / 2, 0, metres / 2, metres), rotation_z(heading)[:, 0])
        inside = boxes[place].footprint_distance(path[-1]) < -ROOM_M
        if inside and all(box.footprint_distance(path).min() > ROOM_M for box in resting):
            return heading, metres
    raise ConfigError(f"{site.path}: there is no room to push the {name}")


def _footprint(truth: Truth, name: str) -> Box:
    depth, width, _ = truth.size(name)
    return Box(Pose2D.of(transform(truth.position(name), truth.axes(name))), depth, width, 0, 0)


@dataclass(frozen=True)
class Disturbance:
    """What a disturbance acts on: the simulator, the object, its surface and its neighbour."""

    sim: Simulator
    rng: np.random.Generator
    name: str
    place: str
    neighbour: str

    @property
    def position(self) -> Array:
        return self.sim.truth.position(self.name).copy()

    def way(self, least: float, most: float) -> tuple[float, float]:
        """Draw a free push (heading, metres) with a length between `least` and `most`."""
        return sample_push(self.sim.truth, self.rng, self.name, self.place, (least, most))

    async def bring_neighbour(self) -> None:
        """Set the neighbour down beside the object."""
        heading, metres = self.way(NEIGHBOUR_M, NEIGHBOUR_M)
        start = self.sim.truth.position(self.neighbour).copy()
        end = np.append((self.position + metres * rotation_z(heading)[:, 0])[:2], start[2])
        await self.sim.disturber.carry(self.neighbour, start + 10 * UP, end + 10 * UP, end)


async def pushed(it: Disturbance) -> None:
    await it.sim.disturber.push(it.name, *it.way(*PUSH_M))


async def pushed_twice(it: Disturbance) -> None:
    """Push the object, and soon push it again unless the tool is already close."""
    await pushed(it)
    await asyncio.sleep(it.rng.uniform(0.1, 0.8))
    tool = it.sim.truth.data.body(it.sim.truth.robot.arm.tool_frame).xpos
    if math.dist(tool, it.position) > it.sim.truth.size(it.name)[2]:
        await pushed(it)


async def taken_away(it: Disturbance) -> None:
    """Carry the object off to one side, and then put it back."""
    here, behind = it.position, -it.sim.truth.boxes[it.place].pose.matrix()[:3, 0]
    aside = here + UP + np.cross(behind, UP / UP[2]) * -AWAY_M
    await it.sim.disturber.carry(it.name, here + UP, aside, here + UP, here, rest_s=2.0)


async def hidden(it: Disturbance) -> None:
    """Cover the object for up to two seconds."""
    await it.sim.disturber.hide(it.name, it.rng.uniform(0.5, 2.0))


async def swapped(it: Disturbance) -> None:
    """Make the object and its neighbour change places."""
    ours, theirs = it.position, it.sim.truth.position(it.neighbour).copy()
    way = (theirs - ours) * (1, 1, 0)
    aside = np.cross(way, UP / UP[2]) / 2.5
    await asyncio.gather(
        it.sim.disturber.carry(it.name, ours + way / 2 + aside + UP, ours + way + UP, ours + way),
        it.sim.disturber.carry(
            it.neighbour, theirs - way / 2 - aside + UP, theirs - way + UP, theirs - way
        ),
    )


async def slipping(it: Disturbance) -> None:
    """Make the grip slippery once the object is gripped."""
    while not gripped(it.sim.truth.touching()[it.name]):
        await asyncio.sleep(0.02)
    await it.sim.disturber.grease(3.0)


async def stalled(it: Disturbance) -> None:
    """Silence the cameras, and push the object meanwhile."""
    topics = [camera.color_topic for _, camera in it.sim.truth.robot.cameras]
    it.sim.faults.sensors |= dict.fromkeys(topics, "silent")
    await asyncio.gather(pushed(it), asyncio.sleep(it.rng.uniform(1.0, 2.0)))
    it.sim.faults.sensors.clear()


Kind = Callable[[Disturbance], Awaitable[None]]
ROUND: tuple[Kind, ...] = (
    pushed,
    pushed_twice,
    taken_away,
    pushed,
    hidden,
    swapped,
    slipping,
    stalled,
)
"""The disturbances, in the order in which the episodes cycle through them."""
