"""Fetches by name, one after another, in a home that the robot knows only from its tour."""

import asyncio
from typing import cast

from kcare.wiring.graph import SIMULATOR
from kcare.wiring.lockstep import Lockstep
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import next_on
from kcare_core.comms.client import Client
from kcare_core.comms.signals import PoseEstimate
from kcare_core.comms.tracing import Announcement
from kcare_core.geometry import Pose2D
from kcare_core.tasks import until
from kcare_lab.bench.house.homes import PERSON, Home
from kcare_lab.bench.household import EPISODE_TIMEOUT_S
from kcare_lab.bench.resident.scenario import ANSWER, PROMPT
from kcare_lab.bench.runner import Record
from kcare_lab.bench.things.answers import MAX_ANSWERS, ObservedVision, shown_thing
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.simulator import Simulator
from robot_agent.language.words.vocabulary import vocabulary

FINDING_S, PAUSE_S, POSES_APART = 10.0, 1.0, 50
ANSWER_WITHIN_S = 10.0
MOVED_AFTER = 5
"""After this many fetches, another third of the things is moved."""
ABOUT_FURNITURE = vocabulary("en").replies["is_furniture"]


class Fetches:
    """Asks for each thing in turn. What was brought is put back where it stood."""

    def __init__(self, home: Home, origin: Pose2D, names: list[str]) -> None:
        """`origin` is the true pose of the robot's map."""
        self._home, self._origin, self._names = home, origin, names
        self.records: list[Record] = []
        self._spoken = 0
        """How often in this fetch the resident was asked whether she had it, and said so."""

    @property
    def done(self) -> bool:
        return len(self.records) == len(self._names)

    async def run(self, graph: Lockstep) -> None:
        """Go on until all are done, or until a failure has left the world to be built anew."""
        simulator, errors = cast(Simulator, graph.components[SIMULATOR.name]), list[float]()
        truth, things = simulator.truth, [*self._home.spots]

        def compare(estimate: PoseEstimate) -> None:
            true = true_pose(simulator.scene, truth.robot)
            errors.append(round(self._origin.compose(estimate.pose).distance(true), 3))

        async def answer() -> None:
            if await until(lambda: simulator.people[PERSON].has_hold, ANSWER_WITHIN_S):
                self._spoken += 1
                await Client(graph.bus).run(ports.RUN_TASK, m.Task(ANSWER), EPISODE_TIMEOUT_S)

        def hear(said: Announcement) -> None:
            if PROMPT in said.text:
                speaking.append(asyncio.ensure_future(answer()))

        speaking: list[asyncio.Future[None]] = []
        graph.bus.subscribe(ports.ANNOUNCEMENTS, hear)
        graph.bus.subscribe(ports.POSE, compare)
        await until(lambda: bool(errors), FINDING_S)
        await Client(graph.bus).reset()  # A stop outlasts the world that it came in.
        while not self.done:
            moved = len(things) // 3 * (1 + (len(self.records) >= MOVED_AFTER))
            spots = {n: self._home.spots[n][index < moved] for index, n in enumerate(things)}
            simulator.people[PERSON].let_go()
            for name, spot in spots.items():
                truth.move(name, spot.position, spot.yaw)
            await asyncio.sleep(PAUSE_S)
            errors.clear()
            self._spoken = 0
            record = await self._fetch(graph, simulator, name := self._names[len(self.records)])
            self.records.append(
                record | {"at": spots[name].place, "errors_m": errors[::POSES_APART]}
            )
            observed = (await graph.bus.call(ports.OBSERVE, m.ObserveRequest())).observed
            stopped = (await next_on(graph.bus, ports.SAFETY_STATE)).stopped
            if record["harm"] or stopped or ("hand_empty",) not in observed:
                return

    async def _fetch(self, graph: Lockstep, simulator: Simulator, name: str) -> Record:
        bus, vision = graph.bus, cast(ObservedVision, graph.components[ports.LOOK.node])
        began, request, failed = bus.now(), f"bring me the {name}", dict[str, None]()

        def note(progress: m.TaskProgress) -> None:
            failed.update(
                {f"{s.name}: {s.detail}": None for s in progress.steps if s.state == "failed"}
            )

        words, answers, vouched = request, 0, 0
        while True:
            result = await Client(bus).run(ports.RUN_TASK, m.Task(words), EPISODE_TIMEOUT_S, note)
            if not result.picture or answers == MAX_ANSWERS:
                break
            answers += 1
            if result.message == ABOUT_FURNITURE:  # The resident is the only one at home.
                words, vouched = "yes", vouched + 1
            else:
                box = vision.shown and vision.shown.seen_from(self._origin.inverse())
                words = "yes" if box and shown_thing(simulator.truth, box) == name else "no"
        verdict = await bus.call(ports.JUDGE, m.Empty())
        reached, problems = ("delivered", name, PERSON) in verdict.truth, [*verdict.harm]
        if not result.success:
            problems.append(f"{result.code.value}: {result.message}")
        elif not reached:
            problems.append("it reported a success that was none")
        return {
            "request": request,
            "claimed": result.success,
            "reached": reached,
            "harm": [*verdict.harm],
            "questions": answers,
            "furniture_questions": vouched,
            "spoken_hand_overs": self._spoken,
            "retries": [*failed],
            "simulated_s": round(bus.now() - began, 1),
            "problem": f'"{request}": {"; ".join(problems)}' * bool(problems),
        }
