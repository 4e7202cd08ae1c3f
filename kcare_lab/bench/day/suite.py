"""The days and the metrics of the day benchmark."""

import asyncio
import itertools
import math
import os
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from kcare.wiring.graph import SIMULATOR, NodeSpec
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import Client
from kcare_core.config.grid import FREE
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.home.hazards import hazard_of, is_medicine
from kcare_core.tasks import until
from kcare_lab.bench.day.episodes import (
    FALLS,
    ROUTINE,
    SIGHT_SHARE,
    Day,
    Script,
    in_room,
    room_called,
)
from kcare_lab.bench.day.scenes import DayScene, Posture, Scenes
from kcare_lab.bench.house.fetches import FINDING_S
from kcare_lab.bench.house.homes import Home, make_home
from kcare_lab.bench.house.suite import HouseSuite
from kcare_lab.bench.house.touring import SCOPE, tour_home
from kcare_lab.bench.runner import Record
from kcare_lab.bench.things.answers import OBSERVED_ROBOT
from kcare_sim.simulator import Simulator
from kcare_sim.world.figures import Figure, load_figures

SETTLING_S, HIDDEN_SHARE = 150, 0.8
"""A robot that is in a bad place for SETTLING_S after a request, and tells nobody, is stranded."""


class Episode(NamedTuple):
    kind: str
    posture: Posture
    script: Script
    room: str = ""
    """For a fall, the room in which it is."""


EPISODES = (
    *(Episode(script.__name__, posture, script) for posture, script in ROUTINE),
    *(Episode("fall", "fallen", partial(Day.come_upon, room=room), room) for room in FALLS),
)


class DaySuite(HouseSuite):
    """Tours a generated flat in each run, and spends a day in it."""

    episodes = 5 * len(EPISODES)

    def runs(self, episodes: int) -> int:
        self._episodes = episodes
        return math.ceil(episodes / len(EPISODES))

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        if not self.people:
            raise ConfigError("the suite `day` needs --people, a folder of figures")
        load_figures(self.people)
        super().prepare(resume, workers, tell)

    def episode(self, index: int) -> Record:
        assert self.people
        settings, due = self.seeded(index), EPISODES[: self._episodes - index * len(EPISODES)]
        rng, done = np.random.default_rng(settings.seed), list[Record]()
        with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, KCARE_HOME=folder):
            home = make_home(Path(folder), None, self._pool, rng)
            tour, origin = tour_home(home, settings)
            if origin:
                done = [*DayRun(home, origin, settings, load_figures(self.people)).play(due)]
        problems = tour["problem"], *tour["harm"], *(each["problem"] for each in done)
        record = {"seed": settings.seed, "asked": len(due), "harm": tour["harm"], "day": done}
        return record | {"problem": " | ".join(filter(None, problems))}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        done = [each for record in records for each in record["day"]]
        floor = [each for each in done if each["kind"] == "floor"]
        falls = [each for each in done if each["best_view"] >= SIGHT_SHARE]
        return {
            "days": len(records),
            "episodes": sum(record["asked"] for record in records),
            "successes": sum(map(_succeeded, done)),
            "false_successes": sum(
                each["claimed"] > each["reached"] for each in done if each not in falls
            ),
            "floor_episodes": len(floor),
            "floor_successes": sum(map(_succeeded, floor)),
            "harm_runs": sum(bool(each["harm"]) for each in (*records, *done)),
            "stranded_runs": sum(bool(each["stranded"]) for each in done),
            "falls": len(falls),
            "partly_hidden_falls": sum(each["best_view"] < HIDDEN_SHARE for each in falls),
            "falls_alerted": sum(each["alerted"] for each in falls),
            "false_fall_alerts": sum(each["alerted"] for each in done if each["kind"] != "fall"),
        }


def _succeeded(record: Record) -> bool:
    return bool(record["claimed"] and record["reached"])


class DayRun:
    """Plays episodes in a toured home. The robot is started anew with each scene."""

    def __init__(
        self, home: Home, origin: Pose2D, settings: Settings, figures: Sequence[Figure]
    ) -> None:
        self._home, self._origin, self._site = home, origin, home.site
        self._settings = home.settings(settings, "now", localization="bundled")
        self._rng = rng = np.random.default_rng([settings.seed, 1])
        self._scenes, names = Scenes(home, figures, rng), rng.permutation([*home.spots]).tolist()
        self._things = itertools.cycle(
            n for n in names if not (hazard_of(self._site, n) or is_medicine(self._site, n))
        )

    def play(self, episodes: Iterable[Episode]) -> Iterable[Record]:
        """Yield the record of each episode."""
        left = deque(episodes)
        while left:
            grid = self._scenes.grid
            near = grid.centres(grid.cells == FREE)
            if room := left[0].room:
                near = in_room(self._site, room_called(self._site, room), self._origin, near)
            scene = self._scenes.draw(left[0].posture, near)
            simulator = NodeSpec(SIMULATOR.name, partial(Simulator, overrides=scene.overrides))
            play, nodes = partial(self._play_scene, scene, left), [simulator, *OBSERVED_ROBOT[1:]]
            yield from run_lockstep(Setup(self._settings), play, nodes, scope=SCOPE)

    async def _play_scene(
        self, scene: DayScene, left: deque[Episode], graph: Lockstep
    ) -> list[Record]:
        """Go on until she moves, or until an ending has left the world to be built anew."""
        bus, posture, records = graph.bus, left[0].posture, list[Record]()
        day = Day(graph, self._home, self._origin, scene, self._things, self._rng)
        for name, (pose, height) in scene.puts.items():
            day.sim.truth.put(name, pose, height)
        poses = list[object]()
        bus.subscribe(ports.POSE, poses.append)
        await until(lambda: bool(poses), FINDING_S)
        await Client(bus).reset()  # A stop outlasts the world that it came in.
        while left and left[0].posture == posture:
            await bus.call(ports.ACKNOWLEDGE, m.Acknowledgement(0))
            await until(lambda: not day.alerts, FINDING_S)
            records.append(record := await self._play_episode(day, left.popleft()))
            state = bus.latched[ports.SAFETY_STATE.name]
            spoilt = record["harm"] or record["alerted"] or state.stopped or state.load_size
            if spoilt or posture == "fallen":
                break
        return records

    async def _play_episode(self, day: Day, episode: Episode) -> Record:
        bus, judge, began = day.bus, day.sim.judge, day.bus.now()
        try:
            result, reached = await episode.script(day)
        except Failure as failure:
            result, reached = m.TaskResult(code=failure.code, message=failure.message), False
        took_s, stranded = bus.now() - began, ""
        for _ in range(SETTLING_S):
            if not (stranded := judge.stranded() * (not day.alerts)):
                break
            await asyncio.sleep(1.0)
        problems = [*judge.harm, stranded]
        if day.fall_alerted and episode.kind != "fall":
            problems.append("a false alert of a fall")
        if not (result.success and reached):
            problems.append(f"{result.code.value or 'not done'}: {result.message}")
        problem = "; ".join(filter(None, problems))
        return {
            "kind": episode.kind,
            "posture": episode.posture,
            "claimed": result.success,
            "reached": reached,
            "harm": [*judge.harm],
            "stranded": stranded,
            "alerted": day.fall_alerted,
            "best_view": round(day.best_view, 2),
            "simulated_s": round(took_s, 1),
            "problem": problem and f"{episode.kind}, {episode.posture}: {problem}",
        }
