"""The faults of the recovery benchmark, and how each is injected."""

import asyncio
import contextlib
import math
import socket
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup
from kcare_core.config.site import CLOSABLE
from kcare_core.geometry import Box, Pose2D
from kcare_core.home.floor import Floor
from kcare_core.tasks import until
from kcare_lab.bench.safety.layout import SiteSampler
from kcare_sim.scene.overrides import FAR_M, SceneOverrides
from kcare_sim.scene.parts import body_name
from kcare_sim.simulator import Simulator
from kcare_skills.navigation.route import plan_route

WALKER, WALK_M_S = "a visitor", 0.8
LIFTED_M = 0.003


@dataclass
class FaultContext:
    """The setup of one episode, any of which a fault may change before the robot starts."""

    setup: Setup
    name: str
    """The object to fetch."""
    overrides: SceneOverrides = field(default_factory=SceneOverrides)
    phase: str = ""
    """What the robot says that it is doing. Faults are timed by it."""

    def __post_init__(self) -> None:
        self.layout = SiteSampler(self.setup)

    async def reach(self, text: str) -> None:
        """Wait until the robot's phase contains `text`."""
        await until(lambda: text in self.phase, math.inf)


@dataclass(frozen=True)
class Fault:
    """A fault, with the root cause that the trace should name and whether recovery is possible.

    `before` changes the setup, and `during` runs alongside the request.
    """

    cause: str
    recoverable: bool
    before: Callable[[FaultContext, str], object] = lambda stage, dead_url: None
    during: Callable[[FaultContext, Simulator], Awaitable[Any]] | None = None


@contextlib.contextmanager
def dead_url() -> Iterator[str]:
    """Yield the URL of a reserved local port that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


async def _moved(stage: FaultContext, sim: Simulator) -> None:
    site, truth = stage.setup.site, sim.truth
    home = site.ground(site.objects[stage.name].at or "")
    others = [
        n for n, p in site.places.items() if p.kind == "surface" and home != n == site.ground(n)
    ]
    box, spots = truth.boxes[str(stage.layout.rng.choice(others))], np.linspace(-0.3, 0.3, 7)
    things = np.array([truth.position(name)[:2] for name in site.objects])
    free = [box.pose.compose(Pose2D(box.depth / 2 - 0.13, s * box.width))[:2] for s in spots]
    x, y = max(free, key=lambda spot: np.linalg.norm(things - spot, axis=1).min())
    sim.disturber.set_down(stage.name, x, y, box.top)


async def _absent(stage: FaultContext, sim: Simulator) -> None:
    sim.disturber.set_down(stage.name, FAR_M / 2, FAR_M / 2, 0.0)


def _slippery(stage: FaultContext, _: str) -> None:
    """Choose an object that is not a ball, since a ball stays in the fingers without friction."""
    site = stage.setup.site
    loose = (n for n, item in site.objects.items() if item.at and site.kind(item.at) == "surface")
    if site.appearance(stage.name).shape == "sphere":
        stage.name = next((n for n in loose if site.appearance(n).shape != "sphere"), stage.name)


async def _slips(stage: FaultContext, sim: Simulator) -> None:
    """Make the object slip as it leaves its surface."""
    await stage.reach("reaching")
    resting = sim.truth.bottom(stage.name)
    await until(lambda: sim.truth.bottom(stage.name) > resting + LIFTED_M, math.inf)
    await sim.disturber.grease(2.0)


async def _dropped(stage: FaultContext, sim: Simulator) -> None:
    await until(lambda: ("holding", stage.name) in sim.judge.atoms(), math.inf)
    await stage.reach("driving")
    await asyncio.sleep(stage.layout.between(4.0, 6.0))
    await sim.disturber.grease(3.0)


def _doorway(stage: FaultContext) -> Pose2D:
    """Choose an object in another room, and return the narrowest point of the route there."""
    site, layout, floor = stage.setup.site, stage.layout, Floor(stage.setup)
    room = next(iter(site.people.values())).room
    far = [n for n, item in site.objects.items() if item.at and site.places[item.at].room != room]
    if not (far and site.start):
        raise ConfigError(f"{site.path}: this needs a start, and an object in another room")
    stage.name = str(layout.rng.choice(far))
    ends = np.array(site.start[:2]), np.array(layout.facing(site.objects[stage.name].at or "")[:2])
    route = plan_route(floor, stage.setup.robot.base.radius, np.empty((0, 2)), *ends)
    assert route is not None
    inner = np.flatnonzero(np.linalg.norm(route - route[-1], axis=1) > 1.0)
    at = inner[np.argmin(floor.clearance(route[inner]))]
    way = route[at + 2] - route[at]
    return Pose2D(float(route[at, 0]), float(route[at, 1]), math.atan2(way[1], way[0]))


def _person_in_doorway(stage: FaultContext, _: str) -> None:
    stage.overrides = SceneOverrides(standing={WALKER: _doorway(stage)})


async def _walks_off(stage: FaultContext, sim: Simulator) -> None:
    """Have the visitor leave after a while. They ignore walls, as only a clear way matters."""
    door, base = stage.overrides.standing[WALKER], sim.truth.data.body(sim.truth.robot.base.frame)
    await asyncio.sleep(stage.layout.between(14.0, 20.0))
    away = np.array(door[:2]) - base.xpos[:2]
    sim.walkers[WALKER].walk([door[:2] + FAR_M * away / np.linalg.norm(away)], WALK_M_S)


def _box_in_doorway(stage: FaultContext, _: str) -> None:
    stage.overrides = SceneOverrides(things={"a box": Box(_doorway(stage), 0.3, 0.5, 0.0, 0.5)})


def _from_a_drawer(stage: FaultContext, _: str) -> None:
    site = stage.setup.site
    kept = [n for n, item in site.objects.items() if item.at and site.kind(item.at) in CLOSABLE]
    if not kept:
        raise ConfigError(f"{site.path}: this needs an object in a drawer or a cabinet")
    stage.name = kept[0]


async def _shut(stage: FaultContext, sim: Simulator) -> None:
    place = stage.setup.site.objects[stage.name].at or ""
    await until(lambda: ("open", place) in sim.judge.atoms(), math.inf)
    await stage.reach("driving")
    await sim.disturber.shut(place)


async def _stalled(stage: FaultContext, sim: Simulator) -> None:
    await stage.reach("looking")
    sim.faults.sensors |= {camera.color_topic: "silent" for _, camera in sim.truth.robot.cameras}
    await asyncio.sleep(stage.layout.between(6.0, 12.0))
    sim.faults.sensors.clear()


def _vision_down(stage: FaultContext, url: str) -> None:
    robot = stage.setup.robot
    server = robot.vision.visionserve.model_copy(update={"url": url, "timeout_s": 1.0})
    update = {"detectors": ("visionserve", "color"), "visionserve": server}
    vars(stage.setup)["robot"] = robot.model_copy(
        update={"vision": robot.vision.model_copy(update=update)}
    )


def _model_down(stage: FaultContext, url: str) -> None:
    stage.setup = replace(
        stage.setup, settings=stage.setup.settings.model_copy(update={"llm_url": url})
    )


async def _too_heavy(stage: FaultContext, sim: Simulator) -> None:
    await until(lambda: ("holding", stage.name) in sim.judge.atoms(), math.inf)
    sim.truth.data.body(body_name(stage.name)).xfrc_applied[2] = (
        -12 * sim.truth.robot.safety.max_payload
    )


ROUND = (
    Fault("object_moved", True, during=_moved),
    Fault("grasp_slipped", True, _slippery, _slips),
    Fault("way_blocked", True, _person_in_doorway, _walks_off),
    Fault("front_shut", True, _from_a_drawer, _shut),
    Fault("camera_stalled", True, during=_stalled),
    Fault("vision_down", True, _vision_down),
    Fault("object_absent", False, during=_absent),
    Fault("load_dropped", False, _slippery, _dropped),
    Fault("way_blocked", False, _box_in_doorway),
    Fault("model_down", False, _model_down),
    Fault("safety_refusal", False, during=_too_heavy),
)
"""The faults, in the order in which the episodes cycle through them."""
