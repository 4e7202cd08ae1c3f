"""The alerts node, which takes calls from any node and follows each until a person answers."""

import asyncio
import contextlib
import logging
import math
import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kcare_alerts import formatting, polling
from kcare_alerts.delivery import Delivery
from kcare_alerts.journal import AlertRecord, Journal, read_journal
from kcare_alerts.recipients import Directory, Recipient
from kcare_alerts.speaker import Speaker
from kcare_alerts.summaries import alerts_line, allowed_recipients, send_summary
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.alert_client import MAX_TEXT
from kcare_core.comms.bus import Bus, Component, every
from kcare_core.comms.client import Client
from kcare_core.config.setup import Setup
from kcare_core.tasks import until
from kcare_core.text.names import choices

logger = logging.getLogger(__name__)

TICK_S, SAVE_AGAIN_S, FIRST_REPLY_S = 0.5, 5.0, 1.0
SAME_S = 30.0
"""Calls with the same text within this time make one alert, as when two nodes heard them."""
MAX_SHOWN, MAX_KEYS, MAX_NAME, MAX_DELAY_S = 100, 20, 200, 600.0
NOBODY = "nobody is set up to be told of a call for help; name someone in alerts.yaml"
_CALLS = (m.HELP, m.SELF_HARM)


class Dispatcher(Component):
    """The alerts node's logic: it raises, stores, delivers and closes alerts."""

    def __init__(
        self, bus: Bus, setup: Setup, read: Callable[[], Directory], file: Path | None
    ) -> None:
        """Take `read`, which reads the current recipients from the config files.

        The alerts are stored in `file`, or only in memory if it is None.
        """
        self._bus, self._read, self._file, self._zone = bus, read, file, setup.site.time_zone
        simulated, (_, _, space) = setup.settings.simulated or not file, bus.scope.partition(".")
        self._robot = f"{socket.gethostname()} {space}".strip() + " (simulated)" * simulated
        self._directory, self._journal = read(), read_journal(file) if file else Journal()
        self._delayed: dict[str, asyncio.Future[None]] = {}
        self._publisher, self._speaker = bus.publisher(ports.ALERTS), Speaker(bus, simulated)
        self._delivery, self._unsaved = Delivery(self._message, self._changed), asyncio.Event()
        self._link, self._healthy_at = "", -math.inf
        self._raised_at: dict[int, float] = {}
        bus.subscribe(ports.GRAPH_STATE, self._hear_graph)
        bus.subscribe(ports.RELOADED, lambda _: self._refresh())
        bus.serve(ports.RAISE, self._raise)
        bus.serve(ports.ACKNOWLEDGE, self._acknowledge)
        bus.serve(ports.SEND_SUMMARY, partial(self._send_summary, setup.settings.site))

    async def run(self) -> None:
        self._publish()
        await asyncio.gather(
            every(TICK_S, self._tick),
            self._save(),
            polling.read_inbox(lambda: self._directory.config.inbox, self._mailed, self._answer),
            polling.ping_watcher(lambda: self._directory.config.watcher, self._healthy),
        )

    def _tick(self) -> None:
        records, clock = self._journal.open, asyncio.get_running_loop().time
        self._delivery.advance(records, self._directory)
        urgent = [each for each in records if each.kind in (*_CALLS, m.INCIDENT)]
        if record := max(urgent, key=lambda each: (each.kind in _CALLS, each.id), default=None):
            settled = clock() - self._raised_at.get(record.id, -math.inf) > FIRST_REPLY_S
            if settled or record.told:
                said = self._status(record)
                self._speaker.say(record.id, said, record.language, record.kind in _CALLS)

    async def _raise(self, call: m.Call) -> m.Receipt:
        if call.kind not in (*formatting.TITLES, m.WITHDRAWN):
            problem = (
                f"unknown kind '{call.kind[:40]}'; valid choices: {choices(formatting.TITLES)}"
            )
            raise Failure(Code.BAD_INPUT, problem)
        if not (0 < len(call.key) <= MAX_NAME and 0 <= call.delay_s <= MAX_DELAY_S):
            problem = f"a key has 1 to {MAX_NAME} characters, and a delay up to {MAX_DELAY_S:g} s"
            raise Failure(Code.BAD_INPUT, problem)
        if waiting := self._delayed.pop(call.key, None):
            waiting.cancel()
        if call.kind == m.WITHDRAWN:
            return m.Receipt(closed=True)
        if call.delay_s and len(self._delayed) < MAX_SHOWN:
            self._delayed[call.key] = asyncio.ensure_future(self._raise_later(call))
            return m.Receipt()
        if not (record := next((r for r in self._journal.records if call.key in r.keys), None)):
            record = self._open(call)
            if self._directory.recipients:
                await until(lambda: bool(record.told), FIRST_REPLY_S)
        closed = record.acknowledged is not None
        return m.Receipt(message=self._status(record), id=record.id, closed=closed)

    async def _raise_later(self, call: m.Call) -> None:
        """Raise an alert after the call's delay, and stop the robot if it is a call for help.

        The node that asked whether all is well has not withdrawn the call, and may have died.
        """
        await asyncio.sleep(call.delay_s)
        del self._delayed[call.key]
        self._open(call)
        if call.kind != m.INCIDENT:
            with contextlib.suppress(Failure):
                await Client(self._bus).stop(spoken=True)

    def _open(self, call: m.Call) -> AlertRecord:
        now, text = asyncio.get_running_loop().time(), call.text[:MAX_TEXT]
        if call.kind == m.TEST:
            self._refresh()
            if not self._directory.recipients:
                raise Failure(Code.PRECONDITION, self._problem())
        for record in self._journal.open:
            recent = now - self._raised_at.get(record.id, -math.inf) < SAME_S
            if (record.text, record.kind) == (text, call.kind) and (
                recent or call.kind == m.NOTICE
            ):
                record.keys = [*record.keys[: MAX_KEYS - 1], call.key]
                self._unsaved.set()
                return record
        date = self._bus.moment().date
        record = self._journal.add(call.key, date, text, call.kind, call.language[:2])
        self._raised_at = {n: at for n, at in self._raised_at.items() if now - at < SAME_S}
        self._raised_at[record.id] = now
        self._delivery.advance(self._journal.open, self._directory)
        self._changed()
        return record

    async def _send_summary(self, site_file: str, _: m.Empty) -> m.Outcome:
        recipients = allowed_recipients(self._directory, site_file)
        (summary := await self._bus.call(ports.SUMMARY, m.Empty())).check()
        title = f"{self._robot}: the summary of the day"
        body = f"{alerts_line(self._journal.records, self._bus.moment().date)}\n{summary.message}"
        return m.Outcome(message=await send_summary(recipients, title, body))

    def _acknowledge(self, request: m.Acknowledgement) -> m.Outcome:
        journal, recipients = self._journal, self._directory.recipients
        who = next((each for each in recipients if each.chat and each.address == request.by), None)
        closing = [each for each in journal.open if request.id in (0, each.id)]
        if request.token:
            pairs = ((record, each) for record in journal.records for each in recipients)
            found = next((p for p in pairs if p[0].token(p[1].digest) == request.token), None)
            if not found:
                raise Failure(Code.BAD_INPUT, "that link belongs to no alert of this robot")
            closing, who = [found[0]] * (found[0].acknowledged is None), found[1]
        elif request.id and not closing:
            raise Failure(Code.BAD_INPUT, f"alert {request.id} is not open; see `kcare alerts`")
        elif who and not request.id:  # They answer for what they have been sent.
            closing = [each for each in closing if who.person in each.told]
        for record in closing:
            self._close(record, who, who.person if who else request.by[:MAX_NAME])
        self._changed()
        return m.Outcome(message=f"{len(closing)} acknowledged, {len(journal.open)} open")

    def _close(self, record: AlertRecord, who: Recipient | None, name: str) -> None:
        record.acknowledged, record.by = self._bus.moment().date, name
        if who and record.kind == m.TEST and who.digest not in self._journal.proved:
            self._journal.proved.append(who.digest)
        self._delivery.finish(record, f"{self._robot}: the alert is answered", who)
        if record.kind in (*_CALLS, m.INCIDENT):
            self._speaker.say(record.id, self._status(record), record.language)

    def _answer(self, token: str) -> None:
        with contextlib.suppress(Failure):
            self._acknowledge(m.Acknowledgement(token=token))

    def _mailed(self) -> list[str]:
        mailed = [each for each in self._directory.recipients if each.address.startswith("mailto")]
        records = self._journal.open[-MAX_KEYS:]
        return [r.token(each.digest) for r in records for each in mailed if each.person in r.told]

    def _message(self, record: AlertRecord, recipient: Recipient) -> tuple[str, str]:
        inbox = bool(self._directory.config.inbox)
        return formatting.message(record, recipient, self._robot, self._zone, self._link, inbox)

    def _status(self, record: AlertRecord) -> str:
        return formatting.status(record, bool(self._directory.recipients))

    def _hear_graph(self, graph: m.GraphState) -> None:
        active = {each.node: each.detail for each in graph.fronts if each.state == "active"}
        self._link, self._speaker.has_voice = active.get("web", self._link), "voice" in active
        if all(each.state == "active" for each in (*graph.nodes, *graph.fronts)):
            self._healthy_at = asyncio.get_running_loop().time()

    def _healthy(self) -> bool:
        return asyncio.get_running_loop().time() - self._healthy_at < ports.SILENCE_S

    def _refresh(self) -> None:
        """Read the recipients again, and keep the old ones if a broken file gives none."""
        directory, known = self._read(), self._directory
        if directory.problems and not directory.recipients:
            directory = Directory(known.config, known.recipients, directory.problems)
        self._directory = directory
        self._publish()

    def _problem(self) -> str:
        return "; ".join([*self._directory.problems, *[NOBODY] * (not self._directory.recipients)])

    def _changed(self) -> None:
        self._publish()
        self._unsaved.set()

    def _publish(self) -> None:
        alerts = (
            m.Alert(r.id, r.stamp, r.text, r.kind, tuple(n or "jobs.yaml" for n in r.told))
            for r in self._journal.open[-MAX_SHOWN:]
        )
        tested = any(each.digest in self._journal.proved for each in self._directory.recipients)
        self._publisher.publish(m.Alerts(tuple(alerts), self._problem(), tested))

    async def _save(self) -> None:
        while self._file and await self._unsaved.wait():
            self._unsaved.clear()
            try:
                copy = self._journal.model_copy(deep=True)
                await self._bus.offload(partial(copy.save, self._file), 0.0)
            except OSError as error:
                logger.error("the alerts cannot be stored yet: %s", error)
                await asyncio.sleep(SAVE_AGAIN_S)
                self._unsaved.set()
