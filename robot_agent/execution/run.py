"""The run of one request, from its words to its result."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Publisher, date_offset_s, next_on
from kcare_core.comms.client import Client
from kcare_core.comms.planning import Plan
from kcare_core.comms.tracing import Announcement
from kcare_core.config.setup import Setup
from kcare_core.declaration import parse_declarations
from kcare_core.home.hazards import is_medicine
from kcare_core.tasks import restarting, until_paused, within
from kcare_core.text.names import unicode
from kcare_core.world.battery import IDLE_SKILLS, BatteryMonitor, shortfall
from robot_agent.context import Dialogue
from robot_agent.execution.announcer import Announcer
from robot_agent.execution.building import Builder
from robot_agent.execution.loop import ExecutionLoop
from robot_agent.execution.planner_client import PlannerClient
from robot_agent.execution.questions import OPTIONS, OpenQuestion, Questions, UnconfirmedObject
from robot_agent.execution.step_executor import StepExecutor
from robot_agent.execution.visual_verifier import VisualVerifier
from robot_agent.execution.whereabouts import recall_with_picture
from robot_agent.language.assent import assent_in
from robot_agent.memory.beliefs import Beliefs
from robot_agent.memory.conversation import Conversation
from robot_agent.symbolic.gate import Gate
from robot_agent.symbolic.given import HINTS, is_build
from robot_agent.symbolic.tidying import with_tidying
from robot_agent.trace.reader import explain
from robot_agent.trace.writer import Trace

MAX_RUN_S = 3000.0


@dataclass(frozen=True)
class AgentServices:
    """The agent's long-lived state and services, which all runs share."""

    setup: Setup
    client: Client
    beliefs: Beliefs
    conversation: Conversation
    questions: Questions
    announcements: Publisher[Announcement]
    traces: Path
    battery_monitor: BatteryMonitor | None
    pause: Callable[[], None]
    needs_attention: Callable[[], bool]
    """Whether "Do you need help?" awaits its answer, or the load is harmful."""


class Run:
    """One request being carried out, with its trace, its executor and its planner client."""

    def __init__(
        self, task: m.Task, shared: AgentServices, report: Callable[[m.TaskProgress], None]
    ) -> None:
        self._task, self._report, self._answered, self._shared = task, report, "", shared
        self._client, self._conversation, self._site = (
            shared.client,
            shared.conversation,
            shared.setup.site,
        )
        bus, settings = shared.client.bus, shared.setup.settings
        if days := self._site.privacy.keep_days:
            self._conversation.expire(bus.now() - days * 86_400)
        self._trace = trace = Trace(shared.traces, bus.now, days, date_offset_s(bus))
        trace.add("request", task.instruction or "(a program)")
        self.id, self._verifier = trace.run_id, VisualVerifier(bus, trace, settings.llm_sees)
        self._announcer = Announcer(bus, shared.announcements, self._site)
        self._executor = executor = StepExecutor(
            self._site,
            shared.client,
            shared.beliefs,
            trace,
            self._verifier,
            self._announcer,
            self._tell,
            self._before,
        )
        self._planner_client = PlannerClient(
            settings, executor, self._verifier, shared.conversation
        )
        self._loop = ExecutionLoop(executor, self._planner_client)
        self._plan, self._revised = Plan(), asyncio.Event()
        """`_plan` is the first plan, which says what was asked."""
        self._picture: bytes | None = None
        """A JPEG of the object that the run asks or tells about; empty if none may be shown."""
        self.diagnosis = executor.diagnosis
        self.revisions = {
            "update": self._revise,
            "program": self._loop.programs.replace,
            "rollback": self._loop.programs.rollback,
        }

    @property
    def instruction(self) -> str:
        """The request's words. If they answer a question, the words of the original request."""
        return self._answered or self._task.instruction

    @property
    def language(self) -> str:
        return self._announcer.language

    @property
    def asking(self) -> str:
        """The event at which the running step awaits a person's answer, or ""."""
        return self._executor.asking

    @property
    def follows(self) -> bool:
        """Whether the request is to follow someone."""
        return any(goal[0] == "followed" for goal in self._plan.goals)

    async def carry_out(self) -> None:
        """Do the request within MAX_RUN_S, starting again when it is revised. Raises Failure."""
        await within(restarting(self._work, self._revised), MAX_RUN_S, "the request")

    async def result_of(self, work: Awaitable[None]) -> m.TaskResult:
        """Await the work, and turn its success, failure or cancellation into a result."""
        executor, announcer = self._executor, self._announcer
        try:
            await work
            code, message = Code.OK, self._achieved() or "The program has ended."
        except Failure as failure:
            code, message = failure.code, failure.message
        except asyncio.CancelledError:
            code, message = Code.CANCELLED, "Cancelled."
        plan = self._plan
        executor.end_step("cancelled" if code is Code.CANCELLED else "failed", message)
        self._verifier.close()
        self._note_end(code, message)
        asks = code is Code.CLARIFY and self._picture is not None
        if plan.success and code is not Code.OK and not asks:
            message = announcer.words("failed", message)
        if plan.success and self._planner_client.notice:
            message = f"{message} {announcer.words('offline', self._planner_client.notice)}"
        if plan.dialogue:
            why = explain(self._trace.records)
            learnt = why.root_cause and executor.begun and not asks
            lesson = f"{why.root_cause}: {why.chain[-1].text}" if learnt else ""
            self._conversation.keep(
                self._task.instruction, plan, code, message, lesson, executor.bus.now()
            )
        if plan.dialogue or self._task.goals or self._answered:
            announcer.finish(message)
        return m.TaskResult(
            code=code,
            message=message,
            run_id=self.id,
            goals=plan.goals,
            steps=self._checklist(),
            options=OPTIONS if asks else plan.options,
            llm_calls=self._planner_client.llm_calls,
            picture=self._picture or b"",
        )

    def _achieved(self) -> str:
        """Return a sentence on the goals. For a chore, it says what was moved and what was left."""
        goals, announcer = self._plan.goals, self._announcer
        if not any(goal[0] in m.CHORES for goal in goals):
            return announcer.done(goals)
        parts = [a for a in self._executor.observed if a[0] in ("on", "in") or a[0][:5] == "left_"]
        return " ".join(announcer.done([atom]) for atom in (*goals, *parts))

    def _note_end(self, code: Code, message: str) -> None:
        executor, cause = self._executor, self._executor.result
        last = executor.failure and (executor.failure.code, executor.failure.message)
        if code is not Code.OK and last != (code, message):
            its_own = self._task.program and code in (Code.BAD_INPUT, Code.PRECONDITION)
            failure = m.Outcome(code=code, message=message)
            cause = executor.diagnosis.of(failure, "program" if its_own else "")
        self._trace.add("end", message, cause, code=code.value)

    async def _revise(self, instruction: str) -> None:
        """Replace what is left with another request. One that cannot be planned changes nothing."""
        instruction = unicode(instruction)
        self._planner_client.declarations = (await self._client.list_skills()).declarations
        (await self._planner_client.read(instruction, self._task.language, offline=True)).check()
        self._task = replace(self._task, instruction=instruction, program="", goals=())
        self._answered = ""
        self._executor.result = self._trace.add("request", instruction, self._trace.records[0])
        self._revised.set()

    async def _work(self) -> None:
        executor, planner_client, task = self._executor, self._planner_client, self._task
        executor.end_step("cancelled", "")
        executor.set_goals((), 0)
        self._verifier.close()
        planner_client.declarations = (await self._client.list_skills()).declarations
        executor.gate = Gate(self._site, parse_declarations(planner_client.declarations))
        await executor.observe()
        question, left = self._shared.questions.close(), None
        if task.goals:
            await self._take_goals()
        elif question and not task.program and (answer := assent_in(task.instruction)):
            left = await self._take_answer(question, answer)
        elif task.instruction.strip() or not task.program:
            await self._understand()
            await self._show_sought()
        try:
            if task.program:
                await self._loop.follow_program(task.program, self._plan.goals)
            elif is_build(self._site, self._plan.goals):
                await Builder(executor, self._loop).build(self._plan.goals)
            else:
                await self._loop.follow_plan(left or self._plan)
        except Failure as failure:
            raise await self._ask(failure) from None
        await self._verifier.settle()

    async def _show_sought(self) -> None:
        """If the plan tells where a thing is and vision has seen it, put that into the answer."""
        plan, given = self._plan, (self._client, self._site, self._shared.beliefs)
        if plan.sought and (shown := await recall_with_picture(*given, plan.sought, self.language)):
            text, self._picture = shown
            self._plan = replace(plan, goals=((*plan.goals[0][:2], text),))
            self._trace.add_question_picture(self._picture, self._executor.result)

    async def _ask(self, failure: Failure) -> Failure:
        """Ask the person about a step's doubt, and return the Failure that ends the run.

        A program could not resume from the answer, so it fails without a question.
        """
        executor, doubt = self._executor, self._executor.doubt
        if failure.code is Code.CLARIFY:
            if self._task.program or not isinstance(doubt, UnconfirmedObject):
                return Failure(Code.UNVERIFIED, failure.message)
            words = self._announcer.about("is_this", doubt.name)
        elif doubt and failure is executor.failure and self._can_wait_for_word():
            words = self._announcer.words("is_furniture")
        else:
            return failure
        left, now = tuple(executor.goals), executor.bus.now()
        question = OpenQuestion(doubt, self.instruction, self._plan, left, self.language, now)
        if picture := await self._shared.questions.ask(question):
            self._trace.add_question_picture(picture, executor.result)
        elif failure.code is not Code.CLARIFY:
            return failure
        self._picture = picture
        self._conversation.note(
            Plan(mentioned=self._plan.mentioned), now
        )  # No older question stays open.
        executor.failure = Failure(Code.CLARIFY, words)
        return executor.failure

    def _can_wait_for_word(self) -> bool:
        """Whether someone asked in words, and nothing needs a carer or a safe ending at once."""
        names = [goal[1] for goal in self._plan.goals if len(goal) > 1]
        urgent = self._shared.needs_attention() or any(
            is_medicine(self._site, name) for name in names
        )
        urgent |= any(goal[0] in m.VISITS for goal in self._plan.goals)
        return bool(self._plan.dialogue) and not (self._task.program or urgent)

    async def _take_answer(self, question: OpenQuestion, answer: str) -> Plan:
        """Apply an answer, and return the plan for the rest of the original request."""
        executor, self._announcer.language, self._answered = (
            self._executor,
            question.language,
            question.request,
        )
        executor.result = self._trace.add("request", question.request, executor.result)
        if answer == "retract":
            raise Failure(Code.CANCELLED, self._announcer.words("declined"))
        self._plan = question.plan
        self._conversation.note(question.plan, executor.bus.now())
        if not isinstance(question.doubt, UnconfirmedObject):
            if answer != "yes":
                raise Failure(Code.BLOCKED, "someone may be in my way")
            told = await self._shared.questions.vouch_for(question.doubt)
        else:
            told = await self._shared.questions.answer(question.doubt, answer)
        if not told.success:
            text = f"the answer was not taken: {told.message}"
            self._trace.add("result", text, executor.result, code=told.code.value)
        if is_build(self._site, question.plan.goals):
            return question.plan
        self._planner_client.adopt(
            plan := await self._planner_client.next(question.left, executor.state())
        )
        plan.check()
        return plan

    async def _understand(self) -> None:
        executor, task = self._executor, self._task
        self._plan = plan = await self._planner_client.read(
            task.instruction, task.language, bool(task.program)
        )
        self._announcer.language = plan.language or "en"
        self._conversation.note(plan, executor.bus.now())
        if plan.dialogue and (asked := Dialogue.model_validate_json(plan.dialogue)).answers:
            self._answered = asked.request
            executor.result = self._trace.add("request", asked.request, executor.result)
        self._planner_client.adopt(plan)
        plan.check()
        executor.beliefs.learn(plan.expected, executor.bus.now(), "request")

    async def _take_goals(self) -> None:
        """Plan for goals given in place of words.

        They are no part of the conversation, so a question that is open there stays open.
        """
        executor, atoms = self._executor, self._task.goals
        executor.beliefs.learn([a for a in atoms if a[0] in HINTS], executor.bus.now(), "request")
        self._announcer.language = self._task.language or "en"
        goals = tuple(atom for atom in atoms if atom[0] not in HINTS)
        if not goals:
            raise Failure(Code.BAD_INPUT, "the goals ask for nothing")
        building = is_build(self._site, goals)  # It is planned a goal at a time.
        agenda = [] if building else with_tidying(self._site, executor.state(), goals)
        made = await self._planner_client.next(agenda, executor.state()) if agenda else Plan()
        self._plan = plan = replace(made, goals=goals)
        self._planner_client.adopt(plan)
        plan.check()

    async def _before(self, steps: Sequence[m.Step]) -> None:
        """Check the battery before a step, and in cautious mode wait for a go-ahead.

        `steps` are those that are left. Raises Failure.
        """
        shared, skills = self._shared, self._executor.gate.skills
        if shared.battery_monitor and steps[0].name not in IDLE_SKILLS:
            named = [skills[step.name].bind(step.inputs, self._site).values() for step in steps]
            share, pose = (
                await shared.battery_monitor.share(),
                await next_on(self._client.bus, ports.POSE),
            )
            if why := shortfall(shared.setup, share, pose.pose, named):
                raise Failure(Code.LOW_BATTERY, why)
        if shared.setup.settings.mode == "cautious":
            shared.pause()
            self._tell("confirm", f"{steps[0].name} {steps[0].inputs}".strip())
            await until_paused(False)

    def _checklist(self) -> tuple[m.StepReport, ...]:
        pending = (
            m.StepReport(step.name, step.inputs, "pending") for step in self._executor.pending
        )
        return (*self._executor.begun, *pending)

    def _tell(self, event: str, subject: str) -> None:
        self._report(m.TaskProgress(self.id, self._plan.goals, self._checklist(), event, subject))
