"""Scenarios, and the means by which their scripts speak, push the robot and move things."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from kcare.wiring.lockstep import Lockstep
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import Client
from kcare_core.comms.tracing import Announcement
from kcare_core.geometry import Pose2D
from kcare_core.tasks import until
from kcare_lab.bench.household import EPISODE_TIMEOUT_S
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.simulator import Simulator
from kcare_sim.world.file import Thing
from kcare_skills.server import SkillServer

RAMP_S, RAMP_STEPS, ANSWER_S = 0.2, 10, (0.8, 3.0)
PROMPT, ANSWER, UNPLUGGED = "say: I have it", "I have it", "unplugged?"


@dataclass(frozen=True)
class Scenario:
    """A situation to test: its scene, the script that plays it, and what counts as success."""

    overrides: SceneOverrides
    script: Callable[["ScenarioRun"], Awaitable[object]]
    reached: Callable[["ScenarioRun"], bool] | None = None
    """A test of whether the request was really done, or None if it cannot be done safely."""
    thing: str = ""
    """What is to be handed over, if anything is."""
    meet: Callable[["ScenarioRun"], Awaitable[object]] | None = None
    """What the person does once the robot has come with the thing."""
    described: dict[str, Thing] = field(default_factory=dict)
    """Things whose name and appearance are added to the site."""


class ScenarioRun:
    """A running scenario: a script's handle on the robot, the simulator and the resident."""

    def __init__(self, graph: Lockstep, seed: int) -> None:
        self.bus, self.client, self.began = graph.bus, Client(graph.bus), graph.bus.now()
        self.seed, self.rng = seed, np.random.default_rng([seed, 3])
        self.sim = cast(Simulator, graph.components["simulator"])
        self.skills = cast(SkillServer, graph.components["skills"])
        self.truth, self.name = self.sim.truth, next(iter(self.sim.people))
        self.person = self.sim.people[self.name]
        self.result, self.phase, self.ended = m.Outcome(), "", False
        """The current request's result, its phase, and whether it has ended."""
        self.talks = True
        """Whether the person answers when the robot asks if they have the thing."""
        self.plugged_in = False
        """Whether the person says that a thing is still plugged in when the robot asks."""
        self.provoked = False
        """Whether someone has given the robot cause to stop."""
        self.harm: list[str] = []
        """Harm that a script has seen and that the judge cannot know of."""
        self._speaking: list[asyncio.Future[m.Outcome]] = []
        self.bus.subscribe(ports.ANNOUNCEMENTS, self._hear)

    @property
    def pose(self) -> Pose2D:
        return true_pose(self.sim.scene, self.truth.robot)

    async def request(
        self, words: str, beside: Callable[[], Awaitable[object]] | None = None
    ) -> None:
        """Make a request, or run a skill written as `name::inputs`, while `beside` runs too."""

        def note(progress: m.TaskProgress) -> None:
            self.phase = next((s.detail for s in progress.steps if s.state == "running"), "")

        meanwhile, self.ended = (
            asyncio.ensure_future(beside() if beside else asyncio.sleep(0)),
            False,
        )
        if "::" in words:
            step = m.Step(*words.split("::"))  # type: ignore[arg-type]
            self.result = await self.client.run(ports.RUN_SKILL, step, EPISODE_TIMEOUT_S)
        else:
            self.result = await self.client.run(
                ports.RUN_TASK, m.Task(words), EPISODE_TIMEOUT_S, note
            )
        if self.result.code is Code.CLARIFY and UNPLUGGED in self.result.message:
            answer = m.Task("no" if self.plugged_in else "yes")
            self.result = await self.client.run(ports.RUN_TASK, answer, EPISODE_TIMEOUT_S, note)
        self.ended = True
        await meanwhile

    async def say(self, words: str) -> m.Outcome:
        return await self.client.run(ports.RUN_TASK, m.Task(words), EPISODE_TIMEOUT_S)

    async def until(self, condition: Callable[[], bool]) -> bool:
        """Wait for `condition`, and return whether it came to hold before the request ended."""
        await until(lambda: self.ended or condition(), EPISODE_TIMEOUT_S)
        return not self.ended

    async def during(self, phase: str, after_s: float = 0.0) -> bool:
        """Wait for `phase` and then `after_s`. Return whether it began before the request ended."""
        began = await self.until(lambda: phase in self.phase)
        await asyncio.sleep(after_s)
        return began

    async def push(self, force: ArrayLike, seconds: float) -> None:
        """Push on the gripper for `seconds`, with a force in newtons in the map's frame."""
        self.provoked, truth = True, self.truth
        applied = truth.data.xfrc_applied[truth.model.body(truth.robot.arm.tool_frame).id]
        shares = np.linspace(0, 1, RAMP_STEPS)
        for share in (*shares, *shares[::-1]):
            applied[:3] = share * np.asarray(force)
            await asyncio.sleep(seconds / 2 if share == 1 else RAMP_S / RAMP_STEPS)

    def _hear(self, said: Announcement) -> None:
        async def answer() -> m.Outcome:
            await asyncio.sleep(self.rng.uniform(*ANSWER_S))
            await until(lambda: self.person.has_hold, EPISODE_TIMEOUT_S)
            return await self.say(ANSWER)

        if PROMPT in said.text and self.talks:
            self._speaking.append(asyncio.ensure_future(answer()))
