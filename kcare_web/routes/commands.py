"""The routes that make the robot do something."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response

from kcare.voice.hearing import Heard, transcribe_file
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import answer
from kcare_core.comms.client import GOAL_TIMEOUT_S, PLAN_TIMEOUT_S
from kcare_core.comms.safety_reasons import CALLED_OUT
from kcare_core.comms.simulated import Nudge
from kcare_web.app_state import AppState
from kcare_web.auth.accounts import Session
from kcare_web.auth.audit_log import Work
from kcare_web.command_runner import Job
from kcare_web.routes import schemas
from kcare_web.routes.access import (
    SIGN_INS,
    Admin,
    Anyone,
    AppStateDep,
    EmergencyCaller,
    Operator,
    Viewer,
    admit,
    throttle,
)
from kcare_web.routes.schemas import CONFLICT, MAX_ID, MAX_WAIT_S, STATUS, ErrorBody, Key, Wait
from robot_agent.language.directions import direction_in

router = APIRouter(tags=["commands"], responses={202: {"model": Work, "description": "Running"}})


@dataclass
class _Command:
    app_state: AppState
    response: Response
    key: str | None

    async def run(
        self, who: Session, action: str, detail: str, job: Job, wait_s: float = MAX_WAIT_S
    ) -> Work:
        command_runner = self.app_state.command_runner
        number = await command_runner.begin(who.name, action, detail, self.key, job)
        work = await command_runner.find(number, wait_s)
        assert work
        running = work.status == "running"
        self.response.status_code = 202 if running else STATUS.get(work.code, CONFLICT)
        return work

    async def in_control(
        self, who: Session, action: str, detail: str, job: Job, wait_s: float = MAX_WAIT_S
    ) -> Work:
        self.app_state.control.take(who)
        return await self.run(who, action, detail, job, wait_s)

    async def ask(self, text: str, language: str = "") -> m.Outcome:
        task = m.Task(text, language=language)
        return await self.app_state.link.client.run(ports.RUN_TASK, task, GOAL_TIMEOUT_S)


async def _command(app_state: AppStateDep, response: Response, key: Key = None) -> _Command:
    return _Command(app_state, response, key)


Command = Annotated[_Command, Depends(_command)]


@router.post("/stop")
async def stop(app_state: AppStateDep, who: EmergencyCaller, response: Response) -> ErrorBody:
    """Stop the robot until it is reset. Any role may do so, with no rate limit."""
    outcome = await halt(app_state, who.name, "")
    response.status_code = STATUS.get(outcome.code, CONFLICT)
    return ErrorBody(code=outcome.code, message=outcome.message)


@router.post("/requests")
async def request(
    body: schemas.Asked, command: Command, who: EmergencyCaller, wait: Wait = 0
) -> Work:
    """Carry out a request in plain words. A call for help or to stop is taken from any role."""
    return await _say(command, who, "request", body.text, body.language, wait)


@router.post("/answers")
async def answers(body: schemas.Answer, command: Command, who: Anyone, wait: Wait = 0) -> Work:
    """Answer the open question. An answer to any other is refused."""
    return await _say(command, who, "answer", body.text, "", wait, body.run_id)


@router.post("/skills")
async def skill(
    body: schemas.SkillCallBody, command: Command, who: Operator, wait: Wait = 0
) -> Work:
    """Run one skill."""

    async def job(tell: Callable[[str], None]) -> m.Outcome:
        step, client = m.Step(body.name, body.inputs), command.app_state.link.client
        return await client.run(ports.RUN_SKILL, step, GOAL_TIMEOUT_S, lambda p: tell(p.phase))

    return await command.in_control(who, "skill", f"{body.name} {body.inputs}".strip(), job, wait)


@router.post("/pause")
async def pause(command: Command, who: Operator) -> Work:
    """Bring the running goal to rest. It needs no control."""
    return await command.run(
        who, "pause", "", lambda _: command.app_state.link.client.control("pause")
    )


@router.post("/cancel")
async def cancel(command: Command, who: Operator) -> Work:
    """End the running goal. It needs no control."""
    client = command.app_state.link.client
    return await command.run(who, "cancel", "", lambda _: client.control("cancel"))


@router.post("/resume")
async def resume(command: Command, who: Operator) -> Work:
    """Go on with a paused goal."""
    client = command.app_state.link.client
    return await command.in_control(who, "resume", "", lambda _: client.control("resume"))


@router.post("/reset")
async def reset(command: Command, who: Operator) -> Work:
    """Release a stop."""
    return await command.in_control(
        who, "reset", "", lambda _: command.app_state.link.client.reset()
    )


@router.post("/release")
async def release(command: Command, who: Operator) -> Work:
    """Open the gripper, stopped or not. Hold the load first."""
    client = command.app_state.link.client
    return await command.in_control(who, "release", "", lambda _: client.open_gripper())


@router.post("/acknowledge")
async def acknowledge(body: schemas.AcknowledgementBody, command: Command, who: Operator) -> Work:
    """Close an alert. It needs no control."""
    link, closing = command.app_state.link, m.Acknowledgement(body.id, who.name)
    return await command.run(
        who, "acknowledge", str(body.id), lambda _: link.call(ports.ACKNOWLEDGE, closing)
    )


@router.post("/acknowledgements")
async def acknowledge_by_token(
    body: schemas.Token, request: Request, app_state: AppStateDep
) -> ErrorBody:
    """Close an alert with the token from its message. It needs no account."""
    throttle(app_state, SIGN_INS, request.client.host if request.client else "")
    (
        outcome := await app_state.link.call(ports.ACKNOWLEDGE, m.Acknowledgement(token=body.token))
    ).check()
    return ErrorBody(code=outcome.code, message=outcome.message)


@router.post("/medicine")
async def medicine(body: schemas.Dose, command: Command, who: Admin) -> Work:
    """List the doses, or overrule the rules as a carer. The ledger keeps the account's name."""
    link, order = (
        command.app_state.link,
        m.MedicineOrder(body.verb, body.name, who.name, body.reason),
    )
    detail = f"{body.verb} {body.name}".strip()
    return await command.run(who, "medicine", detail, lambda _: link.call(ports.MEDICINE, order))


@router.post("/nudge")
async def nudge(body: schemas.Push, command: Command, who: Operator) -> Work:
    """Slide a simulated object by `x` and `y` metres in the map frame."""
    if not command.app_state.setup.settings.simulated:
        raise Failure(Code.PRECONDITION, "only a simulator can push an object")
    link, push = command.app_state.link, Nudge(body.name, body.x, body.y)
    detail = f"{body.name} {body.x:g},{body.y:g}"
    return await command.in_control(
        who, "nudge", detail, lambda _: link.call(ports.NUDGE, push, PLAN_TIMEOUT_S)
    )


@router.get("/work/{id}")
async def work(
    id: Annotated[int, Path(ge=1, le=MAX_ID)], app_state: AppStateDep, _: Viewer, wait: Wait = 0
) -> Work:
    """Return how a command is going, or how it ended."""
    if not (found := await app_state.command_runner.find(id, wait)):
        raise HTTPException(404, f"there is no work {id}")
    return found


_AUDIO = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}


@router.post("/speech", openapi_extra={"requestBody": _AUDIO})
async def speech(upload: Request, app_state: AppStateDep, who: Operator) -> Heard:
    """Transcribe a recording. Only a call for help or to stop is acted on."""
    if not (recording := await upload.body()):
        raise Failure(Code.BAD_INPUT, "the recording is empty")
    heard = await app_state.transcriber.do(
        transcribe_file, recording, app_state.setup.settings.whisper_model
    )
    if heard.alarm:
        await handle_alarm(app_state, who.name, heard.text)
    return heard


async def halt(app_state: AppState, who: str, said: str) -> m.Outcome:
    """Stop the robot. Neither a caller who disconnects nor the log's disk can hold this up."""
    stopping = asyncio.create_task(
        answer(m.Outcome, partial(app_state.link.client.stop, bool(said)))
    )
    stopping.add_done_callback(
        lambda _: app_state.command_runner.note(who, "stop", said, stopping.result())
    )
    return await asyncio.shield(stopping)


async def handle_alarm(app_state: AppState, who: str, text: str) -> m.Outcome | None:
    """Act on a call for help or to stop, with no need of the log's disk. None if it is neither."""
    if not (alarm := app_state.triage.hear(text)):
        return None
    passing = asyncio.ensure_future(
        app_state.triage.act_on_alarm(app_state.link.client, alarm, text)
    )
    if alarm.stops:
        await halt(app_state, who, text)
    heard = await asyncio.shield(passing)
    return None if heard.success and not alarm.stops else heard


async def _say(
    command: _Command,
    who: Session,
    action: str,
    text: str,
    language: str,
    wait_s: float,
    question: str | None = None,
) -> Work:
    async def job(_: object) -> m.Outcome:
        run = command.app_state.events.state.get("run")
        if question is not None and not (
            run and (run.run_id, run.code) == (question, Code.CLARIFY)
        ):
            raise Failure(Code.PRECONDITION, "that question is no longer open")
        return await command.ask(text, language)

    if (called := await handle_alarm(command.app_state, who.name, text)) is not None:

        async def told(_: object) -> m.Outcome:
            return called

        return await command.run(who, action, text, told)
    operator = admit(command.app_state, who, "operator")
    safety = command.app_state.events.state.get("safety")
    if direction_in(text) or (safety and CALLED_OUT in safety.reason):  # No control is needed.
        return await command.run(operator, action, text, lambda _: command.ask(text), wait_s)
    return await command.in_control(operator, action, text, job, wait_s)
