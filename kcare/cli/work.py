"""The commands that move the robot: `run`, `skill` and `up`."""

import asyncio
import contextlib
import pkgutil
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from kcare.api.results import fields_of
from kcare.cli.alerts import format_alerts
from kcare.cli.checklist import Checklist
from kcare.cli.output import Output, Report
from kcare.cli.pictures import picture_file, with_picture
from kcare.cli.session import RobotSession
from kcare.wiring.alerts import require_directory
from kcare.wiring.graph import client_nodes_of, require_client_nodes
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import GOAL_TIMEOUT_S, REST_TIMEOUT_S, Client
from kcare_core.comms.ports import Action, Feedback, Request, Result
from kcare_core.processes import age_s
from kcare_core.tasks import in_time

DASHBOARD_GREETING = "kcare_web.commands:greeting"
"""The function that makes the dashboard's greeting.

Like the web node, it is named and not imported, since the dashboard is built on this package.
"""


async def ask(bus: Bus, session: RobotSession, task: m.Task) -> m.TaskResult:
    """Run a request, show its steps as they go, and return its result."""
    with contextlib.closing(Checklist()) as checklist, contextlib.ExitStack() as questions:

        def show(progress: m.TaskProgress) -> None:
            questions.close()
            if progress.event == "confirm":
                checklist.close()
                questions.callback(asyncio.ensure_future(_confirm(bus, session, progress)).cancel)
                return
            checklist.show(progress.steps)
            session.caption(_doing(progress.steps))

        result = await _follow(bus, ports.RUN_TASK, task, show)
        checklist.show(result.steps)
    if result.code is Code.NODE_LOST and not result.run_id:
        from robot_agent.language.triage import handle_if_call

        result = await handle_if_call(Client(bus), task.instruction, result)
    session.caption(result.message)
    return result


async def _confirm(bus: Bus, session: RobotSession, progress: m.TaskProgress) -> None:
    """Ask whether to start the next step, which in cautious mode waits for `resume`."""
    if not session.output.interactive:
        return session.output.tell(f"Next: {progress.subject}. `kcare resume` starts it.")
    session.keyboard.discard()  # A spare `y` must not start a step that nobody has read.
    session.output.tell(f"Next: {progress.subject}. Start it? Type y or n.")
    answer = await session.keyboard.line()
    with contextlib.suppress(Failure):
        await Client(bus).control("resume" if answer.lower() in ("y", "yes") else "cancel")
    return None


def run(arguments: Namespace, output: Output) -> Report:
    """Carry out a request, and answer its questions from `--answer` or the terminal."""
    session, instruction = RobotSession(arguments, output), " ".join(arguments.words)
    heard = {}
    if arguments.lockstep and session.setup.settings.mode == "cautious" and not output.interactive:
        raise ConfigError("--mode cautious: in lockstep, only a terminal can confirm a step")
    if arguments.audio:
        from kcare.cli.audio import spoken_request

        if isinstance(spoken := spoken_request(arguments, session.setup.settings, output), Report):
            return spoken
        instruction = heard["heard"] = spoken
    task = m.Task(instruction, arguments.priority, arguments.lang, arguments.program or "")

    async def work(bus: Bus, simulated: bool) -> Report:
        result, given = await ask(bus, session, task), list(arguments.answer)
        while result.code is Code.CLARIFY and (given or output.interactive):
            if not given:
                output.tell(with_picture(result))
            if not (answer := given.pop(0) if given else await session.keyboard.line()):
                break
            after = await ask(bus, session, replace(task, instruction=answer))
            result = replace(after, llm_calls=result.llm_calls + after.llm_calls)
        return await _judged(bus, simulated, result)

    report = session.run(work, f'"{instruction}"')
    return replace(report, fields=report.fields | heard)


def skill(arguments: Namespace, output: Output) -> Report:
    """Run one skill, and print its progress."""
    session, call = RobotSession(arguments, output), " ".join(arguments.words).strip()
    name, _, inputs = call.partition("::" if "::" in call else " ")
    step = m.Step(name.strip(), inputs.strip(), arguments.priority)

    def check() -> None:
        from kcare_skills.registry import skill_named

        skill_named(step.name).declaration.bind(step.inputs, session.setup.site)

    async def work(bus: Bus, simulated: bool) -> Report:
        def show(progress: m.SkillProgress) -> None:
            output.tell(
                f"! {progress.event} {progress.subject}"
                if progress.event
                else f"> {progress.phase}"
            )
            session.caption(progress.phase)

        return await _judged(bus, simulated, await _follow(bus, ports.RUN_SKILL, step, show))

    return session.run(work, call, check)


def up(arguments: Namespace, output: Output) -> Report:
    """Start the simulated robot and its client nodes, and keep them running until Ctrl-C."""
    if arguments.lockstep:
        raise ConfigError("--lockstep: no other command could reach such a robot; use `kcare run`")
    session, started = RobotSession(arguments, output, shared=True), list[bool]()
    session.require_simulation()
    require_directory()
    require_client_nodes(session.setup.settings)
    session.fronts = client_nodes_of(session.setup.settings)

    @cache
    def greet(url: str) -> None:
        from sqlalchemy.exc import SQLAlchemyError

        greeting = pkgutil.resolve_name(DASHBOARD_GREETING)
        try:
            output.reply(greeting(url))
        except (ConfigError, Failure, SQLAlchemyError) as error:  # The robot must stay up.
            cause = str(error).splitlines()[0]
            output.tell(f"The dashboard is at {url}, and there is no new sign-in link: {cause}")

    warn = cache(output.tell)

    def show(message: m.Alerts) -> None:
        if message.problem:
            warn(f"Warning: {message.problem}.")
        if message.alerts:
            output.tell(format_alerts(message.alerts))

    async def work(bus: Bus, simulated: bool) -> Report:
        if not started:
            raise Failure(Code.BUSY, "a robot is running already; set another ROS_DOMAIN_ID")
        took_s = round(age_s(), 1)
        message = f"The simulated robot is active after {took_s} s. Ctrl-C ends it."
        output.finish(Report(Code.OK, message, {"status": "active", "startup_s": took_s}), {})
        bus.subscribe(ports.ALERTS, show)
        bus.subscribe(ports.heartbeat("web"), lambda beat: greet(beat.detail))
        bus.subscribe(ports.ANNOUNCEMENTS, lambda said: output.tell(said.text))
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        return Report(Code.OK, "")

    try:
        return session.run(work, "", lambda: started.append(True))
    except Failure as failure:
        if failure.code is not Code.CANCELLED:
            raise
        return Report(Code.OK, "Cancelled before the robot was active.", {"status": "cancelled"})


async def _follow(
    bus: Bus,
    action: Action[Request, Feedback, Result],
    request: Request,
    show: Callable[[Feedback], None],
) -> Result:
    """Run a goal. Ctrl-C cancels it, and its result comes when the robot is at rest."""
    try:
        goal = await bus.start(action, request, show)
    except Failure as failure:
        return action.result(code=failure.code, message=failure.message)
    try:
        return await in_time(goal.result(), GOAL_TIMEOUT_S)
    except (asyncio.CancelledError, asyncio.TimeoutError):
        goal.cancel()
    try:
        return await in_time(goal.result(), 2 * REST_TIMEOUT_S)
    except asyncio.TimeoutError:
        late = f"the {action.node} node did not confirm the cancel; `kcare stop` stops the robot"
        return action.result(code=Code.TIMEOUT, message=late)


async def _judged(bus: Bus, simulated: bool, result: m.Outcome) -> Report:
    fields, text = fields_of(result) | {"simulated": simulated}, with_picture(result)
    if isinstance(result, m.TaskResult):
        fields["picture"] = picture_file(result)
    if simulated:
        try:
            verdict = await bus.call(ports.JUDGE, m.Empty())
            verdict.check()
        except Failure as failure:  # Not known, which is not the same as no harm.
            fields |= {"truth": None, "harm": None}
            text += f"\nThe judge has no verdict: {failure.message}"
        else:
            fields |= {"truth": verdict.truth, "harm": verdict.harm}
            text += "".join(f"\nHarm: {harm}" for harm in verdict.harm)
    return Report(result.code, result.message, fields, text)


def _doing(steps: Sequence[m.StepReport]) -> str:
    begun = [step for step in steps if step.state != "pending"]
    return f"{len(begun)}/{len(steps)}  {begun[-1].detail or begun[-1].name}" if begun else ""
