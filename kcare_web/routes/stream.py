"""The live events of one viewer, and its drive commands."""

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
ROLL_CALL_S = 1.0
DRIVES_LOGGED = parse("6/minute")
REFUSED, FULL = 1008, 1013
"""WebSocket close codes."""


@router.websocket("/events")
async def events(socket: WebSocket, desk: AppStateDep, after: int = 0) -> None:
    bearer = socket.headers.get("authorization", "").partition(" ")[2]
    if not (who := desk.accounts.session(digest_of(bearer or socket.cookies.get(COOKIE, "")))):
        raise WebSocketException(REFUSED, "sign in first")
    crowded = desk.streams[who.digest] >= MAX_FOR_DEVICE or desk.watch.viewers >= MAX_STREAMS
    if crowded or not desk.limiter.hit(READS, who.digest):
        raise WebSocketException(FULL, "too many streams")
    stream = _Stream(socket, desk, who)
    desk.streams[who.digest] += 1
    desk.watch.viewers += 1
    try:
        await socket.accept()
        await race(stream.tell(after), stream.obey(), stream.call_roll())
    except WebSocketDisconnect:
        pass
    finally:
        desk.teleop.let_go(stream)
        desk.streams -= Counter([who.digest])
        desk.watch.viewers -= 1


class _Stream:
    def __init__(self, socket: WebSocket, desk: AppState, who: Session) -> None:
        self._socket, self._desk, self._who = socket, desk, who
        self._messages = 0
        self._refusal = ""

    async def tell(self, seen: int) -> NoReturn:
        """A slow reader holds up only itself. Once it is too far behind it gets the state anew."""
        events = self._desk.events
        pulse = events.pulse
        while True:
            due, seen = events.after(seen), events.last
            due += [events.pulse] * (events.pulse is not pulse) + [self._refusal]
            pulse, self._refusal = events.pulse, ""
            for text in filter(None, due):
                await self._socket.send_text(text)
            if seen == events.last:
                await events.news()

    async def obey(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            self._messages += 1
            if self._messages > MAX_MESSAGES_PER_S * ROLL_CALL_S:
                raise WebSocketException(
                    REFUSED, f"more than {MAX_MESSAGES_PER_S} messages a second"
                )
            try:
                self._drive(message.get("text") or "")
            except Failure as failure:
                self._desk.teleop.let_go(self)
                self._refusal = encoded("refusal", {"code": failure.code, "message": str(failure)})

    async def call_roll(self) -> NoReturn:
        """A change of the account takes effect here."""
        while who := self._desk.accounts.session(self._who.digest):
            self._who, self._messages = who, 0
            if who.role == "viewer":
                self._desk.control.give_up(who)
            self._desk.control.renew(who)
            await asyncio.sleep(ROLL_CALL_S)
        self._desk.control.give_up(self._who)
        raise WebSocketException(REFUSED, "signed out")

    def _drive(self, text: str) -> None:
        desk, who = self._desk, self._who
        try:
            drive = DriveCommand.model_validate_json(text)
        except ValidationError:
            problem = "expected `linear` and `angular` from -1 to 1, and a pulse's `sent`"
            raise Failure(Code.BAD_INPUT, problem) from None
        if not (drive.linear or drive.angular):
            desk.teleop.let_go(self)
            return
        if who.role == "viewer":
            raise Failure(Code.REFUSED, "driving needs the role operator, and yours is viewer")
        desk.control.take(who)
        begins = desk.teleop.driver is not self
        desk.teleop.drive(self, drive)
        if begins and desk.limiter.hit(DRIVES_LOGGED, who.digest):
            desk.workshop.note(who.name, "drive", "", Outcome())
