"""The WebSocket that carries one viewer's live events and drive commands."""

import asyncio
from collections import Counter
from typing import NoReturn

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, WebSocketException
from limits import parse
from pydantic import ValidationError

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Outcome
from kcare_core.tasks import race
from kcare_web.app_state import AppState
from kcare_web.auth.accounts import Session, digest_of
from kcare_web.live.events import encoded
from kcare_web.live.teleop import DriveCommand
from kcare_web.routes.access import COOKIE, READS, AppStateDep

router = APIRouter()

MAX_STREAMS, MAX_FOR_DEVICE = 100, 8
MAX_MESSAGES_PER_S = 100
SESSION_CHECK_S = 1.0
DRIVES_LOGGED = parse("6/minute")
REFUSED, FULL = 1008, 1013
"""WebSocket close codes."""


@router.websocket("/events")
async def events(socket: WebSocket, app_state: AppStateDep, after: int = 0) -> None:
    """Stream the events after the id `after` to a signed-in device, and take its drive commands."""
    bearer = socket.headers.get("authorization", "").partition(" ")[2]
    if not (who := app_state.accounts.session(digest_of(bearer or socket.cookies.get(COOKIE, "")))):
        raise WebSocketException(REFUSED, "sign in first")
    crowded = (
        app_state.streams[who.digest] >= MAX_FOR_DEVICE or app_state.watch.viewers >= MAX_STREAMS
    )
    if crowded or not app_state.limiter.hit(READS, who.digest):
        raise WebSocketException(FULL, "too many streams")
    stream = _Stream(socket, app_state, who)
    app_state.streams[who.digest] += 1
    app_state.watch.viewers += 1
    try:
        await socket.accept()
        await race(stream.send_events(after), stream.receive_commands(), stream.watch_session())
    except WebSocketDisconnect:
        pass
    finally:
        app_state.teleop.let_go(stream)
        app_state.streams -= Counter([who.digest])
        app_state.watch.viewers -= 1


class _Stream:
    def __init__(self, socket: WebSocket, app_state: AppState, who: Session) -> None:
        self._socket, self._app_state, self._who = socket, app_state, who
        self._messages = 0
        self._refusal = ""

    async def send_events(self, seen: int) -> NoReturn:
        """Send the events after `seen`, the pulses and any refusal, until cancelled.

        A slow reader holds up only itself. Once it is too far behind, it gets the whole state
        again.
        """
        events = self._app_state.events
        pulse = events.pulse
        while True:
            due, seen = events.after(seen), events.last
            due += [events.pulse] * (events.pulse is not pulse) + [self._refusal]
            pulse, self._refusal = events.pulse, ""
            for text in filter(None, due):
                await self._socket.send_text(text)
            if seen == events.last:
                await events.news()

    async def receive_commands(self) -> None:
        """Carry out the viewer's drive commands until it disconnects."""
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            self._messages += 1
            if self._messages > MAX_MESSAGES_PER_S * SESSION_CHECK_S:
                raise WebSocketException(
                    REFUSED, f"more than {MAX_MESSAGES_PER_S} messages a second"
                )
            try:
                self._drive(message.get("text") or "")
            except Failure as failure:
                self._app_state.teleop.let_go(self)
                self._refusal = encoded("refusal", {"code": failure.code, "message": str(failure)})

    async def watch_session(self) -> NoReturn:
        """Check the session every SESSION_CHECK_S, so that a change of the account takes effect."""
        while who := self._app_state.accounts.session(self._who.digest):
            self._who, self._messages = who, 0
            if who.role == "viewer":
                self._app_state.control.give_up(who)
            self._app_state.control.renew(who)
            await asyncio.sleep(SESSION_CHECK_S)
        self._app_state.control.give_up(self._who)
        raise WebSocketException(REFUSED, "signed out")

    def _drive(self, text: str) -> None:
        app_state, who = self._app_state, self._who
        try:
            drive = DriveCommand.model_validate_json(text)
        except ValidationError:
            problem = "expected `linear` and `angular` from -1 to 1, and a pulse's `sent`"
            raise Failure(Code.BAD_INPUT, problem) from None
        if not (drive.linear or drive.angular):
            app_state.teleop.let_go(self)
            return
        if who.role == "viewer":
            raise Failure(Code.REFUSED, "driving needs the role operator, and yours is viewer")
        app_state.control.take(who)
        begins = app_state.teleop.driver is not self
        app_state.teleop.drive(self, drive)
        if begins and app_state.limiter.hit(DRIVES_LOGGED, who.digest):
            app_state.command_runner.note(who.name, "drive", "", Outcome())
