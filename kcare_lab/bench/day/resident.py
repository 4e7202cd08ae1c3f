"""The scripted resident and her visitor, who answer the robot truthfully when it is near them."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from typing import cast

import numpy as np

from kcare.wiring.graph import SIMULATOR
from kcare.wiring.lockstep import Lockstep
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import Client
from kcare_core.comms.tracing import Announcement
from kcare_core.geometry import Pose2D
from kcare_core.tasks import until
from kcare_lab.bench.day.scenes import VISITOR, DayScene
from kcare_lab.bench.house.fetches import ABOUT_FURNITURE, ANSWER_WITHIN_S
from kcare_lab.bench.house.homes import PERSON
from kcare_lab.bench.resident.scenario import ANSWER, PROMPT
from kcare_lab.bench.things.answers import MAX_ANSWERS, ObservedVision, shown_thing
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.simulator import Simulator
from robot_agent.language.words.vocabulary import vocabulary

EARSHOT_M, THINKING_S, TIMEOUT_S, FROM_EDGE_M = 2.5, 2.0, 1500.0, 0.12
_REPLIES = vocabulary("en").replies


class Resident:
    """Asks and answers for the people of one scene. Nobody answers for someone on the floor."""

    def __init__(self, graph: Lockstep, scene: DayScene, origin: Pose2D) -> None:
        """`origin` is the true pose of the robot's map."""
        self._bus, self._scene, self._origin = graph.bus, scene, origin
        self._sim = cast(Simulator, graph.components[SIMULATOR.name])
        self._vision = cast(ObservedVision, graph.components[ports.LOOK.node])
        self._speaking: list[asyncio.Future[None]] = []
        self.heard: list[str] = []
        """What the robot has said while it was near her."""
        self._bus.subscribe(ports.ANNOUNCEMENTS, self._hear)

    async def ask(self, words: str, thing: str = "") -> m.TaskResult:
        """Make a request about a thing, and answer the pictures that the robot shows."""
        result = await self._say(words)
        for _ in range(MAX_ANSWERS):
            if not (result.picture and result.options):
                break
            box = self._vision.shown and self._vision.shown.seen_from(self._origin.inverse())
            right = box and shown_thing(self._sim.truth, box) == thing
            result = await self._say("yes" if right or result.message == ABOUT_FURNITURE else "no")
        return result

    def put_down(self, name: str) -> bool:
        """Have her put a thing on the nearest surface, and return whether one was in her reach."""
        truth, seat = self._sim.truth, self._scene.seat
        assert seat
        boxes = (truth.boxes[each] for each in truth.site.places)
        table = min(boxes, key=lambda box: box.footprint_distance(seat[:2]))
        if table.footprint_distance(seat[:2]) > 0.6:
            return False
        shares = np.mgrid[-1:1:5j, -1:1:5j].reshape(2, -1).T * (table.half_size[:2] - FROM_EDGE_M)
        spots = [table.pose.compose(Pose2D(*each)) for each in shares.tolist()]
        others = [truth.position(each)[:2] for each in truth.things if each != name]
        spot = max(spots, key=lambda at: min(math.dist(at[:2], each) for each in others))
        self._sim.people[PERSON].let_go()
        truth.move(name, (spot.x, spot.y, table.top + truth.size(name)[2] / 2 + 0.001), seat.yaw)
        return True

    async def _say(self, words: str) -> m.TaskResult:
        return await Client(self._bus).run(ports.RUN_TASK, m.Task(words), TIMEOUT_S)

    def _addressed(self) -> str:
        """Return whom the robot stands nearest to, if anyone can hear it."""
        robot, scene = true_pose(self._sim.scene, self._sim.truth.robot), self._scene
        people = {PERSON: scene.seat, VISITOR: scene.puts.get(VISITOR, (None,))[0]}
        away = {name: pose.distance(robot) for name, pose in people.items() if pose}
        return min((n for n in away if away[n] < EARSHOT_M), key=away.__getitem__, default="")

    def _hear(self, said: Announcement) -> None:
        text, who = said.text, self._addressed()
        self.heard += [text] * (who == PERSON)
        if not who:
            return
        if PROMPT in text:
            self._later(self._confirm_hold)
        elif text == _REPLIES["live_here"]:
            self._later(lambda: self._say("yes" if who == PERSON else "no, I'm visiting"))
        elif text == _REPLIES["all_right"]:
            self._later(lambda: self._say("I'm fine"))
        elif text.endswith(_REPLIES["heard_me"].format(text="")):
            self._later(lambda: self._say("yes, thank you"))
        elif who == PERSON and text.startswith(_REPLIES["wanted_back"].partition("{")[0]):
            self._later(self._give_back)

    def _later(self, act: Callable[[], Awaitable[object]]) -> None:
        async def after_a_moment() -> None:
            await asyncio.sleep(THINKING_S)
            await act()

        self._speaking.append(asyncio.ensure_future(after_a_moment()))

    async def _confirm_hold(self) -> None:
        if await until(lambda: self._sim.people[PERSON].has_hold, ANSWER_WITHIN_S):
            await self._say(ANSWER)

    async def _give_back(self) -> None:
        for name in filter(self._sim.truth.holder, self._sim.truth.things):
            self.put_down(name)
