"""The agent node, which runs one request at a time."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kcare_core import storage
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component, answer, date_offset_s
from kcare_core.comms.client import REST_TIMEOUT_S, Client
from kcare_core.comms.goal_arbiter import MAX_PRIORITY, GoalArbiter
from kcare_core.comms.tracing import VIEWED, Announcement, TraceEvent
from kcare_core.config.setup import Setup
from kcare_core.tasks import race
from kcare_core.text.names import LANGUAGES, choices, unicode
from kcare_core.world.battery import BatteryMonitor
from kcare_core.world.safety import SafetyView
from robot_agent.care.assistance import Assistance
from robot_agent.care.calls import CallHandler
from robot_agent.care.directions import DirectionHandler
from robot_agent.care.errands import urgent_errand
from robot_agent.care.falls import FallCheck
from robot_agent.care.incidents import IncidentReporter
from robot_agent.care.safe_endings import SafeEndings
from robot_agent.care.visits import is_answer, pass_answer
from robot_agent.care.warnings import WarningHandler
from robot_agent.care.whereabouts import WhereaboutsHandler
from robot_agent.execution.announcer import Announcer
from robot_agent.execution.questions import OPTIONS, Questions
from robot_agent.execution.run import AgentServices, Run
from robot_agent.execution.sandbox import check_program
from robot_agent.housekeeping import Housekeeping
from robot_agent.language.alarms import Alarm, gives_order
from robot_agent.language.assent import assent_in
from robot_agent.language.chores import ends_following
from robot_agent.language.directions import Direction, direction_in
from robot_agent.language.goals import MAX_REQUEST_LENGTH
from robot_agent.language.words.vocabulary import detect, vocabulary
from robot_agent.memory.beliefs import Beliefs
from robot_agent.memory.conversation import Conversation
from robot_agent.memory.examples import ExampleMemory
from robot_agent.memory.store import MemoryStore
from robot_agent.status import StatusPublisher
from robot_agent.symbolic.given import check_goals
from robot_agent.trace.records import runs_folder
from robot_agent.trace.summary import summarise

Report = Callable[[m.TaskProgress], None]


class Agent(Component):
    """The node that takes requests, runs them in turn and handles calls for help."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self._running: Run | None = None
        self._incidents = IncidentReporter(setup.site, setup.robot.safety, self._call_someone)
        self._bus, self._safety = bus, SafetyView(bus, self._hear_safety)
        simulated = setup.settings.simulated or not bus.scope
        file = storage.memory_file(bus.scope, simulated) if bus.scope else None
        self._store = store = MemoryStore(file, partial(date_offset_s, bus))
        feels_force = setup.robot.drivers.reports_effort(setup.robot.arm.joints)
        self.beliefs = Beliefs(setup.site, bus.now(), store, feels_force)
        self._alerts = CallHandler(bus, self._called)
        self._falls = FallCheck(bus, self._alerts.caller)
        self._errand: asyncio.Future[m.TaskResult] | None = None
        """The urgent errand that was asked for together with the last call for help."""
        self._holding: asyncio.Future[None] | None = None
        self._warnings = WarningHandler(bus, setup.site, self.beliefs, self._call_someone)
        self._whereabouts = WhereaboutsHandler(bus, setup.site)
        self._examples = ExampleMemory(store, bus.publisher(ports.EXAMPLES))
        self._status_publisher = StatusPublisher(bus, self.beliefs)
        self._arbiter = GoalArbiter(
            bus, ports.TASK_CONTROL, self._alerts.hear, self._status_publisher.pause
        )
        self._language, battery = "en", setup.robot.battery
        self._shared = AgentServices(
            setup,
            Client(bus, setup.robot.vision.patience_s),
            self.beliefs,
            Conversation(store),
            Questions(bus, self._examples, self.beliefs),
            bus.publisher(ports.ANNOUNCEMENTS),
            runs_folder(simulated),
            BatteryMonitor(bus, battery) if battery else None,
            self._arbiter.pause,
            lambda: self._alerts.is_asking or self._warnings.load_is_harmful(),
        )
        shared, self._housekeeping = self._shared, None
        if shared.battery_monitor and setup.settings.mode == "normal":
            self._housekeeping = Housekeeping(
                shared.client, setup, shared.battery_monitor, self._safety, self._learn, self._say
            )
        means = shared.client, self._safety, self._learn
        self._assistance = Assistance(shared.client, self._safety)
        self._directions = DirectionHandler(
            *means, self._assistance, self._warnings.load_is_harmful
        )
        self._endings = SafeEndings(setup, *means, self._say, self._call_someone, self.beliefs)
        bus.subscribe(ports.TRACE, self._hear)
        bus.serve(ports.SUMMARY, self._summary)
        bus.serve_action(ports.RUN_TASK, self._run)

    async def run(self) -> None:
        self._examples.publish()
        self._warnings.publish()
        self._status_publisher.publish()
        if problem := self._store.problem:
            self._alerts.caller.start(f"The robot goes on without its memory: {problem}", m.NOTICE)
        unasked: list[SafeEndings | Housekeeping] = [
            self._endings,
            *filter(None, [self._housekeeping]),
        ]
        normal = self._shared.setup.settings.mode == "normal"
        try:
            work = (each.run(lambda: self._running is not None) for each in unasked * normal)
            await asyncio.gather(*work, asyncio.Event().wait())
        finally:
            self._alerts.caller.close()

    async def _summary(self, _: m.Empty) -> m.Outcome:
        given = self._shared.traces, self._bus.moment().date, self._shared.setup.site.time_zone
        return m.Outcome(message=await self._bus.offload(partial(summarise, *given), 0.0))

    def _call_someone(self, text: str) -> None:
        self._alerts.caller.start(text, m.INCIDENT, self._language)

    def _called(self, text: str, alarm: Alarm) -> None:
        """Note a call for help, and start any urgent errand that its words ask for.

        The errand goes on whether or not the client that sent the call stays connected.
        """
        self._assistance.note_call()
        self._whereabouts.hear_call(text)
        self._errand = None
        if goal := urgent_errand(self._shared.setup.site, text, medicine=not alarm.self_harm):
            task = m.Task(text[:MAX_REQUEST_LENGTH], language=alarm.words.language)
            helping = partial(self._assist, task, goal, lambda _: None)
            self._errand = asyncio.ensure_future(answer(m.TaskResult, helping))

    async def _assist(self, task: m.Task, goal: m.Atom, report: Report) -> m.TaskResult:
        announcer = Announcer(self._bus, self._shared.announcements, self._shared.setup.site)
        announcer.language = language = task.language or detect(task.instruction).language
        async with self._assistance.eased_stop():
            announcer.say(announcer.about("assisting", goal[1]))
            errand = replace(task, goals=(goal,), priority=MAX_PRIORITY, language=language)
            return await self._carry_out(errand, report, assisting=True)

    def _learn(self, observed: tuple[m.Atom, ...]) -> None:
        self.beliefs.learn(observed, self._bus.now(), "place")
        self._status_publisher.publish()

    def _say(self, which: str, text: str) -> None:
        """Announce a reply that no request prompted, in the language of the last request."""
        words = vocabulary(self._language).replies[which].format(text=text)
        said = Announcement(self._bus.now(), words, self._language, urgent=which == "viewed")
        self._shared.announcements.publish(said)

    async def _run(self, task: m.Task, report: Report) -> m.TaskResult:
        words = "" if task.goals else task.instruction
        other_question = self._alerts.is_asking or (self._running and self._running.asking)
        if not (other_question or task.program) and (
            called_off := self._falls.hear(words[:MAX_REQUEST_LENGTH])
        ):
            return self._reply(called_off, words)
        if self._alerts.is_asking or not assent_in(words[:MAX_REQUEST_LENGTH]):
            self._shared.questions.interrupt()
        asker = None if task.program else self._running
        asking = asker.asking if asker and asker.asking and is_answer(words) else ""
        if asker and asker.follows and ends_following(words[:MAX_REQUEST_LENGTH]):
            await self._bus.call(ports.TASK_CONTROL, m.Control("", "cancel"), REST_TIMEOUT_S)
            return self._reply(detect(words).replies["staying"], words)
        if not (task.program or asking) and (direction := direction_in(words)):
            return await self._obey(direction, words)
        try:
            task, noted = await self._heed(task, words)
        except Failure as failure:
            if failure.code is Code.ALERT and self._errand:
                done = await asyncio.shield(self._errand)
                return replace(done, code=Code.ALERT, message=f"{failure.message} {done.message}")
            if failure.code is not Code.CLARIFY:
                raise
            if asker and asker.asking:  # With two questions open, a no would be ambiguous.
                raise await self._alerts.settle_doubt() from None
            return m.TaskResult(code=failure.code, message=failure.message, options=OPTIONS)
        if asker and asking:
            thanks = await pass_answer(self._bus, self._alerts, asking, words, asker.language)
            return m.TaskResult(message=noted or thanks)
        if words and not task.program and (alone := self._whereabouts.hear(task.instruction)):
            return self._reply(alone, words)
        if noted and not (task.program or gives_order(words)):
            return self._reply(noted, words)
        if (language := task.language.strip().lower()) not in ("", *LANGUAGES):
            problem = f"unknown language '{language[:40]}'; valid choices: {choices(LANGUAGES)}"
            raise Failure(Code.BAD_INPUT, problem)
        if task.program:
            check_program(task.program)
        check_goals(self._shared.setup.site, task.goals)
        asked = replace(task, instruction=unicode(task.instruction), language=language)
        if not self._assistance.due:
            return await self._carry_out(asked, report)
        if goal := urgent_errand(self._shared.setup.site, words * (not task.program)):
            return await self._assist(asked, goal, report)
        raise Failure(Code.ESTOP, detect(words[:MAX_REQUEST_LENGTH], language).replies["must_wait"])

    def _reply(self, text: str, words: str) -> m.TaskResult:
        """Say a text aloud in the language of a person's words, and return it as their result."""
        said = Announcement(self._bus.now(), text, detect(words).language)
        self._shared.announcements.publish(said)
        return m.TaskResult(message=text)

    async def _heed(self, task: m.Task, words: str) -> tuple[m.Task, str]:
        """Act on words that call for care. Return the task to go on with, and a reply to warnings.

        Raises Failure for a call for help or a stop, which waits for nothing else.
        """
        if not words:
            return task, ""
        start = words[:MAX_REQUEST_LENGTH]
        if self._running and words.strip() and assent_in(start) != "yes":
            self._holding = asyncio.ensure_future(self._keep_load())
        try:
            instruction = await self._alerts.hear(words, not task.program)
        finally:
            noted = self._warnings.hear(start)
        return replace(task, instruction=instruction), noted

    async def _keep_load(self) -> None:
        """Have a hand-over wait for "I have it", as other words may mean that they do not."""
        with contextlib.suppress(Failure):
            await self._bus.call(ports.SKILL_CONTROL, m.Control("", "hold"))

    async def _carry_out(
        self, task: m.Task, report: Report, assisting: bool = False
    ) -> m.TaskResult:
        def tell(progress: m.TaskProgress) -> None:
            report(progress)
            self._status_publisher.advance(progress, run.instruction)

        run = Run(task, self._shared, tell)

        async def work(since: float) -> None:
            self._running = run
            self._status_publisher.begin(run.id, run.instruction)
            try:
                await race(run.carry_out(), self._safety.interruption(since))
            finally:
                self._running = None

        async def in_turn() -> None:
            await self._safety.admit()
            begin = partial(work, self._safety.now())
            title = f"run {run.id}"
            await self._arbiter.take(title, task.priority, begin, run.revisions, task.lease_s)

        result = await run.result_of(in_turn())
        self._language = run.language
        self._status_publisher.end(result, run.instruction)
        if not assisting:
            refused = task.goals if result.code is Code.ESTOP else ()  # It has no plan then.
            ended = replace(result, goals=result.goals or refused)
            self._incidents.hear_result(ended, self._assistance.due)
        if not assisting and any(step.state != "pending" for step in result.steps):
            self._endings.note(result)
        return result

    async def _obey(self, direction: Direction, words: str) -> m.TaskResult:
        """Carry out a direction such as "back off". With a cry ("Ow, back off"), stop first."""
        self._language, stopped = direction.words.language, False
        try:
            await self._alerts.hear(words)
        except Failure as failure:
            if failure.code is not Code.ESTOP:
                raise
            stopped = True
        try:
            result = m.TaskResult(message=await self._directions.obey(direction, stopped))
        except Failure as failure:
            result = m.TaskResult(code=failure.code, message=failure.message)
        if direction.kind != "have_it" and not self._running:
            self._endings.note(result)
        self._shared.announcements.publish(
            Announcement(self._bus.now(), result.message, self._language)
        )
        return replace(result, code=Code.ESTOP) if stopped else result

    def _hear(self, event: TraceEvent) -> None:
        if event.fault == VIEWED:
            self._say("viewed", event.text)
        elif self._running:
            self._running.diagnosis.hear(event)

    def _hear_safety(self, state: m.SafetyState) -> None:
        self._incidents.hear(state)
        self._falls.see(state, self._language)
        self._assistance.hear(state)
        if self._running:
            self._running.diagnosis.hear_safety(state)
