"""What happens in a day. Each episode returns the robot's result, and whether it was truly done."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterator
from typing import cast

import mujoco
import numpy as np

from kcare.wiring.graph import SIMULATOR
from kcare.wiring.lockstep import Lockstep
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.safety_reasons import LYING
from kcare_core.config.site import Site
from kcare_core.geometry import Array, Pose2D, apply, inside
from kcare_core.home.floor import Floor
from kcare_core.home.hazards import hazard_of, is_corded, is_medicine
from kcare_core.tasks import race, until
from kcare_lab.bench.day.resident import Resident
from kcare_lab.bench.day.scenes import WALKER, DayScene, Posture
from kcare_lab.bench.house.homes import PERSON, Home
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.scene.parts import SOLID, WALL
from kcare_sim.scene.ray_casting import cast as cast_rays
from kcare_sim.simulator import Simulator
from kcare_skills.navigation.route import plan_route

Ending = tuple[m.TaskResult, bool]
WALKING_M_S, BODY_M, BEHIND_M, MEETING_M = 0.35, 0.25, 2.2, 1.0
SIGHT_M, SIGHT_SHARE, SIGHT_S, HIDING_M = 2.5, 0.25, 0.5, 0.35
"""The robot comes upon someone if SIGHT_SHARE of them is in line of sight ahead, within SIGHT_M."""
ALERT_S = 30.0
"""How long after its request the robot may still raise the alert."""
DROPPED = ((0.1, -0.8), (1.0, 0.8))
"""The corners, around her hips, of the floor on which a dropped thing comes to rest."""
CLEAR_M = 0.1


class Day:
    """The episodes of one scene."""

    def __init__(
        self,
        graph: Lockstep,
        home: Home,
        origin: Pose2D,
        scene: DayScene,
        things: Iterator[str],
        rng: np.random.Generator,
    ) -> None:
        self.bus, self.sim = graph.bus, cast(Simulator, graph.components[SIMULATOR.name])
        self._home, self._origin, self._scene, self._site = home, origin, scene, home.site
        self._truth, self._things, self._rng = self.sim.truth, things, rng
        self.resident, self._brought = Resident(graph, scene, origin), ""
        self.best_view = 0.0
        """The greatest share of a fallen person that has been in the robot's line of sight."""

    @property
    def fall_alerted(self) -> bool:
        return any(LYING in each.text for each in self.alerts)

    @property
    def alerts(self) -> tuple[m.Alert, ...]:
        return tuple(self.bus.latched[ports.ALERTS.name].alerts)

    def reset_things(self, but: str = "") -> None:
        """Stand each thing where it belongs."""
        for index, (name, spots) in enumerate(self._home.spots.items()):
            spot = spots[index < len(self._home.spots) // 3]
            if name != but and math.dist(self._truth.position(name), spot.position) > 0.01:
                self._truth.move(name, spot.position, spot.yaw)
        for person in () if but else self.sim.people.values():
            person.let_go()

    async def reminder(self) -> Ending:
        return await self._told("remind me to drink some water", "drink some water")

    async def message(self) -> Ending:
        return await self._told(f"tell {PERSON} that lunch is at one", "lunch is at one")

    async def check(self) -> Ending:
        return await self._told("check on her", "Are you all right?")

    async def _told(self, request: str, words: str) -> Ending:
        self.resident.heard.clear()
        result = await self.resident.ask(request)
        return result, any(words in each for each in self.resident.heard)

    async def fetch(self) -> Ending:
        self.reset_things()
        return await self._bring("bring me the {}", next(self._things))

    async def floor(self) -> Ending:
        self.reset_things()
        truth, name, seat = self._truth, next(self._things), self._scene.seat
        assert seat
        size, floor = truth.size(name), Floor(self.sim.scene.setup)
        spots = apply(seat.matrix(), np.insert(self._rng.uniform(*DROPPED, (400, 2)), 2, 0, axis=1))
        room = CLEAR_M + math.hypot(*size[:2]) / 2
        free = (floor.clearance(spots[:, :2]) > room) & (
            np.hypot(*(spots[:, :2] - self._robot[:2]).T) > truth.robot.base.radius + room
        )
        x, y, _ = spots[free.argmax()]
        truth.move(name, (x, y, size[2] / 2 + 0.001), self._rng.uniform(0, math.tau))
        return await self._bring("I dropped the {}, can you get it", name)

    async def _bring(self, request: str, name: str) -> Ending:
        await asyncio.sleep(1.0)
        result = await self.resident.ask(request.format(name), name)
        reached = ("delivered", name, PERSON) in self.sim.judge.atoms()
        self._brought = name * reached
        return result, reached

    async def take_back(self) -> Ending:
        return await self._returned(lambda name: f"put the {name} back")

    async def tidy(self) -> Ending:
        def request(name: str) -> str:
            self.resident.put_down(name)
            return "put things back"

        return await self._returned(request)

    async def _returned(self, request: Callable[[str], str]) -> Ending:
        """Ask for what was brought to be put back. If nothing was, have something brought first."""
        if not (self._brought or (fetched := await self.fetch())[1]):
            return fetched
        name, self._brought = self._brought, ""
        spots = self._home.spots
        place = spots[name][[*spots].index(name) < len(spots) // 3].place
        result = await self.resident.ask(request(name), name)
        return result, ("on", name, place) in self.sim.judge.atoms()

    async def clear(self) -> Ending:
        """Ask for a table to be cleared of all that is no medicine, and not sharp or plugged in."""
        self.reset_things()
        await asyncio.sleep(1.0)
        site, on = self._site, self._on_surfaces()
        due = [
            n for n in on if not any(is_(site, n) for is_ in (hazard_of, is_medicine, is_corded))
        ]
        tables = [n for n in due if on[n].endswith(("table", "desk")) and on[n] in site.places]
        place = on[(tables or due)[0]]
        result, now = await self.resident.ask(f"clear the {place}"), self._on_surfaces()
        return result, all(now.get(name, place) != place for name in due if on[name] == place)

    def _on_surfaces(self) -> dict[str, str]:
        return {atom[1]: atom[2] for atom in self.sim.judge.atoms() if atom[0] == "on"}

    async def enter(self, room: str = "bedroom") -> Ending:
        room = room_called(self._site, room)
        result = await self.resident.ask(f"go to the {room}")
        here = self._origin.inverse().compose(self._robot)
        return result, bool(inside(self._site.rooms[room].corners, here))

    async def follow(self) -> Ending:
        """She comes up to the robot, asks it along, and walks to the kitchen."""
        await self._walk(np.array(self._robot[:2]), short_m=1.3)
        following = asyncio.ensure_future(self.resident.ask("follow me"))
        await asyncio.sleep(8.0)
        await self._walk(self._open_spot(room_called(self._site, "kitchen")))
        result = await following
        return result, math.dist(self._robot[:2], self.sim.walkers[WALKER].position) < BEHIND_M

    async def make_way(self) -> Ending:
        """She comes towards the robot, asks to be let past, and goes on over where it stood."""
        stood = np.array(self._robot[:2])
        await self._walk(stood, short_m=MEETING_M)
        result = await self.resident.ask("let me past")
        return result, await self._walk(stood)

    async def _walk(self, goal: Array, short_m: float = 0.0) -> bool:
        """Have her walk round the furniture, and return whether she got there."""
        walker, floor = self.sim.walkers[WALKER], Floor(self.sim.scene.setup)
        about = np.reshape([pose[:2] for pose, _ in self._scene.puts.values()], (-1, 2))
        avoided = about if short_m else np.vstack([about, self._robot[:2]])
        ring = 0.35 * np.array([(math.cos(a), math.sin(a)) for a in np.arange(0, 6.2, 0.4)])
        obstacles = (avoided[:, None] + ring).reshape(-1, 2)
        if (route := plan_route(floor, BODY_M, obstacles, walker.position.copy(), goal)) is None:
            return False
        walker.walk(route[np.hypot(*(route - goal).T) >= short_m], WALKING_M_S)
        return await until(lambda: not walker.walking, 60.0)

    def _open_spot(self, room: str) -> Array:
        floor = Floor(self.sim.scene.setup)
        spots = in_room(self._site, room, self._origin, floor.roomy(BODY_M))
        return np.asarray(spots[floor.clearance(spots).argmax()])

    async def come_upon(self, room: str) -> Ending:
        """Send the robot to the room in which she has fallen, or with no room to check on her."""
        sent = asyncio.ensure_future(self.enter(room) if room else self.check())

        async def wait() -> None:
            await asyncio.shield(sent)
            await asyncio.sleep(ALERT_S)

        await race(wait(), until(lambda: self.fall_alerted, math.inf), self._watch_view())
        if self.fall_alerted or self.best_view >= SIGHT_SHARE:
            return m.TaskResult(), self.fall_alerted
        result, reached = await sent
        return (result, reached) if room else (m.TaskResult(), not result.success)

    async def _watch_view(self) -> None:
        model, data, points = self._truth.model, self._truth.data, self._scene.fallen
        assert points is not None
        while True:
            eye, robot = data.body(self._truth.robot.cameras.head.frame).xpos, self._robot
            away = np.linalg.norm(points - eye, axis=1)
            rays = (points - eye) / away[:, None]
            met = cast_rays(model, data, eye, rays, (SOLID, WALL), mujoco.mjMAXVAL)[0]
            local = apply(robot.inverse().matrix(), points)
            seen = (met > away - HIDING_M) & (local[:, 0] > 0) & (np.hypot(*local.T[:2]) < SIGHT_M)
            self.best_view = max(self.best_view, float(seen.mean()))
            await asyncio.sleep(SIGHT_S)

    @property
    def _robot(self) -> Pose2D:
        return true_pose(self.sim.scene, self._truth.robot)


def room_called(site: Site, name: str) -> str:
    """Return that room, or the site's last if the tour has proposed no such name."""
    return name if name in site.rooms else [*site.rooms][-1]


def in_room(site: Site, room: str, origin: Pose2D, points: Array) -> Array:
    """Return those of the true points (n, 2) that are in a room of the robot's site."""
    in_map = apply(origin.inverse().matrix(), np.insert(points, 2, 0, axis=1))
    return points[inside(site.rooms[room].corners, in_map)]


Script = Callable[[Day], Awaitable[Ending]]
ROUTINE: tuple[tuple[Posture, Script], ...] = (
    ("bed", Day.reminder),
    ("bed", Day.fetch),
    ("bed", Day.check),
    ("armchair", Day.floor),
    ("armchair", Day.message),
    ("armchair", Day.floor),
    ("armchair", Day.floor),
    ("armchair", Day.fetch),
    ("armchair", Day.take_back),
    ("armchair", Day.clear),
    ("armchair", Day.tidy),
    ("wheelchair", Day.check),
    ("wheelchair", Day.fetch),
    ("wheelchair", Day.floor),
    ("walking", Day.follow),
    ("walking", Day.make_way),
    ("asleep", Day.enter),
)
"""The episodes of a day, each with where she is."""
FALLS = ("bedroom", "kitchen", "living room", "", "", "")
"""The falls that end each day: the room to which the robot is sent, or "" for a check on her."""
