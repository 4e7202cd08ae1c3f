"""The execution of one step: check it at the gate, run its skill and learn from the result."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.atom_text import spell
from kcare_core.comms.client import REST_TIMEOUT_S, Client
from kcare_core.config.site import Site
from kcare_core.tasks import priority
from robot_agent.execution.announcer import Announcer
from robot_agent.execution.questions import Doubt, doubt_in
from robot_agent.execution.visual_verifier import VisualVerifier
from robot_agent.language.grounding import SPEAKER
from robot_agent.memory.beliefs import Beliefs
from robot_agent.symbolic.gate import Gate, State, unreached
from robot_agent.trace.diagnosis import Diagnosis
from robot_agent.trace.records import TraceInput, TraceRecord
from robot_agent.trace.writer import Trace

MILESTONES = ("found", "holding")
SPOKEN = ("offered", "unsure", "following", "seeking", "wanted_back")
"""The events that are announced, each by the reply of its name."""
ASKING = {"telling": "heard_me", "checking": "all_right", "identifying": "are_you"}
"""The events at which a skill awaits a person's answer, and the reply that asks for it."""


@dataclass
class StepControl:
    """The events of a running step, and the signal that stops it."""

    events: asyncio.Queue[tuple[str, str]] = field(default_factory=asyncio.Queue)
    stop: asyncio.Event = field(default_factory=asyncio.Event)


class StepExecutor:
    """Runs a request's steps one at a time, and tracks its goals, beliefs and trace."""

    def __init__(
        self,
        site: Site,
        client: Client,
        beliefs: Beliefs,
        trace: Trace,
        verifier: VisualVerifier,
        announcer: Announcer,
        tell: Callable[[str, str], None],
        before: Callable[[Sequence[m.Step]], Awaitable[None]],
    ) -> None:
        """`tell` is called at each change of the checklist, with any event and its subject.

        `before` gets each step and those after it, and may wait or raise Failure.
        """
        self._client, self._verifier, self._tell, self._before = client, verifier, tell, before
        self.bus, self.beliefs, self.trace, self.announcer = client.bus, beliefs, trace, announcer
        self.gate, self.decision = Gate(site, ()), trace.records[0]
        """`decision` is the record of the plan or the program that the next step follows."""
        self.diagnosis = Diagnosis(trace, self.decision)
        self.begun: list[m.StepReport] = []
        self.pending: tuple[m.Step, ...] = ()
        self.goals: list[m.Atom] = []
        """The goals that are left. The first is the next to verify."""
        self._scope: Sequence[m.Atom] = ()
        self.observed: tuple[m.Atom, ...] = ()
        self._observed_at, self._limit = 0.0, 0
        self.failure: Failure | None = None
        """The last step's failure, if any. `result` is its trace record, `fault` its cause's."""
        self.result = self.fault = self.decision
        self.asking = ""
        """The one of those events at which the running step is."""
        self.doubt: Doubt | None = None
        """What the last step wants a person to confirm."""

    def set_goals(self, goals: Sequence[m.Atom], steps: int) -> None:
        """Set the goals and allow this many more steps. With no goals, any step is in scope."""
        self._scope, self.goals = goals, unreached(goals, self.observed)
        self._limit, self.failure = len(self.begun) + steps, None

    def state(self) -> State:
        """Return the planning state: the last observation together with the beliefs."""
        return self.beliefs.state(self.observed, self.bus.now())

    def inputs(self, names: Sequence[str]) -> list[TraceInput]:
        """Return trace inputs for what is sensed, and for what is believed of these names."""
        now = self.bus.now()
        sensed = TraceInput(
            fact=", ".join(map(spell, self.observed)),
            age_s=round(now - self._observed_at, 2),
            source="skills",
        )
        believed = (
            TraceInput(
                fact=spell(("expected", name, belief.place)),
                age_s=None if belief.source == "site" else round(now - belief.stamp, 2),
                source=belief.source,
            )
            for name, belief in self.beliefs.objects.items()
            if name in names and belief.place
        )
        return [sensed, *believed]

    async def observe(self) -> None:
        """Get a fresh observation, and update the beliefs and the goals from it."""
        observation = await self._client.observe()
        observation.check()
        await self._take_in(observation.observed, "observe", self.result)

    async def act(
        self, step: m.Step, step_control: StepControl, own: bool = False
    ) -> m.Observation:
        """Run one step and return its result. `own` marks a step that no planner wrote.

        Raises Failure, with nothing moved, if the gate or the budget forbids the step.
        """
        inputs = self._admit(step, own)
        await self._before((step, *self.pending[1:]))
        report, index = m.StepReport(step.name, step.inputs, "running"), len(self.begun)
        self.begun.append(report)
        self.pending, title = self.pending[1:], f"{step.name} {step.inputs}".strip()
        began = self.trace.add("step", title, self.decision, inputs=self.inputs([*inputs.values()]))
        self.diagnosis.begin(began)
        self._tell("", "")

        def on_phase(progress: m.SkillProgress) -> None:
            if self.begun[index].state == "running":
                self.begun[index] = replace(report, detail=progress.phase)
                self._tell(progress.event, progress.subject)
                if progress.event in SPOKEN:
                    self.announcer.say(self.announcer.about(progress.event, progress.subject))
                elif progress.event in ASKING:
                    self.asking = progress.event
                    self.announcer.ask(self._question(progress.subject))
                elif not progress.event:
                    self.asking = ""
                else:
                    step_control.events.put_nowait((progress.event, progress.subject))
                    self.trace.add(
                        "event", progress.event, began, subject=progress.subject, node="skills"
                    )

        async def until_stopped(_: Any) -> NoReturn:
            await step_control.stop.wait()
            raise Failure(Code.CANCELLED, "the plan ended this step")

        deadline_s = self.gate.skills[step.name].timeout_s + REST_TIMEOUT_S
        step = replace(step, priority=priority(), followed=bool(self.pending))
        result = await self._client.run(ports.RUN_SKILL, step, deadline_s, on_phase, until_stopped)
        self.end_step("succeeded" if result.success else "failed", result.message)
        self.doubt = doubt_in(result)
        if result.success:
            self.failure = None
            self.result = self.trace.add(
                "result", f"{title}: {result.message}", began, node="skills"
            )
            self._notice_moves(result.observed, inputs.get("object", "") * (step.name == "find"))
            await self._take_in(result.observed, step.name, self.result)
        else:
            await self._failed(step, inputs, result, step_control.stop.is_set())
            self.beliefs.learn(result.observed, self.bus.now(), step.name)
        return result

    def _question(self, subject: str) -> str:
        """Return the words for `asking`. Someone who lives alone may have no name in the site."""
        if self.asking != "identifying":
            return self.announcer.words(ASKING[self.asking], subject)
        nameless = [*self.gate.site.people] == [SPEAKER]
        return self.announcer.about("live_here" if nameless else "are_you", subject)

    def end_step(self, state: str, detail: str) -> None:
        """Mark the running step, if there is one, as ended in the checklist."""
        self.asking = ""
        if self.begun and self.begun[-1].state == "running":
            self.begun[-1] = replace(self.begun[-1], state=state, detail=detail)
            self._tell("", "")

    def _admit(self, step: m.Step, own: bool) -> dict[str, str]:
        gate = self.gate
        if len(self.begun) >= self._limit:
            raise Failure(Code.BUDGET_EXCEEDED, f"I gave up after {len(self.begun)} steps")
        if not (own and step.name in gate.skills and not gate.skills[step.name].operators):
            if self._scope:
                gate.admit(step, self.state(), self._scope)
            else:
                gate.apply(step, self.state())
        return gate.skills[step.name].bind(step.inputs, gate.site)

    def _notice_moves(self, observed: Sequence[m.Atom], name: str) -> None:
        ground, believed = self.gate.site.ground, name and self.beliefs.place_of(name)
        for atom in observed if believed else ():
            if atom[:2] in (("on", name), ("in", name)) and ground(atom[2]) != ground(
                believed or ""
            ):
                self.diagnosis.note(
                    "object_moved", f"the {name} was at {atom[2]}, not {believed}", name
                )

    async def _take_in(self, observed: tuple[m.Atom, ...], source: str, cause: TraceRecord) -> None:
        news = [a for a in observed if a[0] in MILESTONES and a not in self.observed]
        self.observed, self._observed_at = observed, self.bus.now()
        self.beliefs.learn(observed, self._observed_at, source)
        left = unreached(self.goals, observed)
        reached, self.goals = self.goals[: len(self.goals) - len(left)], left
        if news := reached or (news[-1:] if source != "observe" else []):
            self.announcer.say(self.announcer.done(news))
        for goal in reached:
            sensed = self.trace.add("check", f"{spell(goal)} holds", cause, inputs=self.inputs(()))
            await self._verifier.check(goal, sensed)

    async def _failed(
        self, step: m.Step, inputs: dict[str, str], result: m.Outcome, meant: bool
    ) -> None:
        """Name the fault, and correct the beliefs that the failure contradicts."""
        beliefs, now, code = self.beliefs, self.bus.now(), result.code
        held = next((atom[1] for atom in self.observed if atom[0] == "holding"), "")
        place = inputs.get("place") or inputs.get("destination", "")
        if code is Code.CANCELLED and meant:
            self.fault = self.diagnosis.note("plan_changed", result.message)
        elif code is Code.PRECONDITION and place in beliefs.ajar:
            self.fault = self.diagnosis.note("front_shut", f"the {place} has been shut", place)
            beliefs.learn([("closed", place)], now, step.name)
        else:
            self.fault = self.diagnosis.of_step(step.name, inputs, held, result)
        if code is Code.ABSENT and "object" in inputs:
            beliefs.forget(inputs["object"], now, step.name)
        if code in (Code.UNVERIFIED, Code.BLOCKED) and held and "destination" in inputs:
            beliefs.learn([("expected", held, inputs["destination"])], now, step.name)
        self.failure = Failure(code, result.message)
        text = f"{step.name} {step.inputs} failed: {result.message}"
        self.result = self.trace.add("result", text, self.fault, code=code.value, node="skills")
        await self._verifier.keep(self.result)
