"""The routes of the job queue, and the webhook that leads to it."""

import asyncio
import logging
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Query, Request
from pydantic import BaseModel, ValidationError
from standardwebhooks import Webhook, WebhookVerificationError

from kcare_alerts.replies import acknowledged_in
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.config.files import explain
from kcare_jobs.async_client import JobHistory
from kcare_jobs.config import load_config
from kcare_jobs.model import MAX_NAME, Event, Job, Order
from kcare_web.app_state import AppState
from kcare_web.routes.access import (
    COMMANDS,
    SIGN_INS,
    Anyone,
    AppStateDep,
    Operator,
    Viewer,
    admit,
    throttle,
)
from kcare_web.routes.commands import handle_alarm
from kcare_web.routes.schemas import MAX_ID, Key, Said, Wait

logger = logging.getLogger(__name__)
router = APIRouter(tags=["jobs"])
Id = Annotated[int, Path(ge=1, le=MAX_ID)]


class QueueView(BaseModel):
    """The listed jobs, and the robots that work on the queue."""

    jobs: list[Job]
    robots: list[dict[str, Any]]


class Reply(BaseModel):
    """The reply to a webhook's message."""

    reply: str


@router.get("/jobs")
async def jobs(app_state: AppStateDep, _: Viewer, ended: bool = False) -> QueueView:
    """List the unfinished jobs, and with `ended` also the newest that have ended."""
    return await app_state.async_jobs.do(
        lambda q: QueueView(jobs=q.list(ended=ended), robots=q.robots())
    )


@router.post("/jobs", status_code=201)
async def add_job(order: Order, app_state: AppStateDep, who: Anyone, key: Key = None) -> Job:
    """Store a job or a routine. A call for help or to stop is acted on at once instead."""
    if (outcome := await handle_alarm(app_state, who.name, order.text)) is not None:
        raise Failure(outcome.code, outcome.message)
    name, options = _plain(admit(app_state, who, "operator").name), order.model_dump()
    own = key and f"{name}/{key}"[-MAX_NAME:]
    return await _logged(app_state, name, "add job", lambda q: q.add(**options, key=own, by=name))


@router.get("/jobs/events")
async def job_events(
    app_state: AppStateDep, _: Viewer, after: Annotated[int, Query(ge=0, le=MAX_ID)] = 0
) -> list[Event]:
    """List up to 1,000 events of any job, from the one after the event `after`."""
    return await app_state.async_jobs.do(lambda q: q.events(None, after))


@router.get("/jobs/{id}")
async def job(id: Id, app_state: AppStateDep, _: Viewer, wait: Wait = 0) -> JobHistory:
    """Return a job and its events, after waiting up to `wait` seconds for it to end or to ask."""
    try:
        return await app_state.async_jobs.history(id, wait)
    except Failure as failure:
        if failure.code is Code.BAD_INPUT:
            raise HTTPException(404, failure.message) from None
        raise


@router.post("/jobs/{id}/cancel")
async def cancel_job(id: Id, app_state: AppStateDep, who: Operator) -> Job:
    return await _logged(app_state, who.name, "cancel job", lambda q: q.cancel(id, by=who.name))


@router.post("/jobs/{id}/retry")
async def retry_job(id: Id, app_state: AppStateDep, who: Operator) -> Job:
    return await _logged(app_state, who.name, "retry job", lambda q: q.retry(id, by=who.name))


@router.post("/jobs/{id}/answer")
async def answer_job(id: Id, body: Said, app_state: AppStateDep, who: Operator) -> Job:
    return await _logged(
        app_state, who.name, "answer job", lambda q: q.answer(id, body.text, by=who.name)
    )


_SAID = {"content": {"application/json": {"schema": Said.model_json_schema()}}}


@router.post("/hooks/{sender}", openapi_extra={"requestBody": _SAID})
async def hook(sender: str, request: Request, app_state: AppStateDep) -> Reply:
    """Take a message from a sender in jobs.yaml, signed according to Standard Webhooks."""
    from kcare_jobs.channels.inbox import hear

    body = await request.body()
    try:
        secret = await asyncio.to_thread(lambda: load_config().signing_secret(sender))
        if not secret:
            raise WebhookVerificationError
        Webhook(secret).verify(body, dict(request.headers), json_parse=False)
    except (WebhookVerificationError, ValueError, ConfigError) as error:
        if isinstance(error, ConfigError):  # It is not for a stranger to read.
            logger.error("%s", error)
        throttle(app_state, SIGN_INS, request.client.host if request.client else "")
        raise HTTPException(401, "not a listed sender's signature of the last 5 minutes") from None
    try:
        text, name = Said.model_validate_json(body).text, f"webhook:{sender}"
    except ValidationError as error:
        raise Failure(Code.BAD_INPUT, explain(error.errors()[0])) from None
    if (called := await handle_alarm(app_state, name, text)) is not None:
        return Reply(reply=called.message)
    throttle(app_state, COMMANDS, name)
    if (number := acknowledged_in(text)) is not None:
        answered = await app_state.link.call(ports.ACKNOWLEDGE, m.Acknowledgement(number, sender))
        return Reply(reply=answered.message)
    reply = await app_state.async_jobs.do(
        lambda q: hear(q, name, request.headers["webhook-id"], text)
    )
    app_state.command_runner.note(name, "message", text, m.Outcome(message=reply))
    return Reply(reply=reply)


async def _logged(app_state: AppState, who: str, action: str, change: Callable[[Any], Job]) -> Job:
    job = await app_state.async_jobs.do(change)
    app_state.command_runner.note(who, action, f"{job.id} {job.text}", m.Outcome())
    return job


def _plain(account: str) -> str:
    """Return an account's name without colons, which would mark an address on a chat channel."""
    return account.replace(":", " ")
