"""Delivery of the open alerts to their recipients."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence

from kcare_alerts.escalation import Escalation
from kcare_alerts.journal import AlertRecord
from kcare_alerts.recipients import Directory, Recipient
from kcare_core.comms import messages as m
from kcare_core.tasks import in_time

logger = logging.getLogger(__name__)

SEND_S = 20.0
REPEATED = 3
"""How many open alerts are repeated, the most pressing first. Every alert is sent once."""


class Delivery:
    """Sends each open alert when it is due, with one message in flight for each address."""

    def __init__(
        self,
        words: Callable[[AlertRecord, Recipient], tuple[str, str]],
        changed: Callable[[], None],
    ) -> None:
        """Take `words`, which gives the title and the body of an alert for a recipient.

        `changed` is called when an alert has reached another person.
        """
        self._words, self._changed = words, changed
        self._escalations: dict[int, Escalation] = {}
        self._sending: dict[Recipient, asyncio.Future[None]] = {}
        self._answered_notices: set[asyncio.Future[None]] = set()

    def advance(self, records: Sequence[AlertRecord], directory: Directory) -> None:
        """Escalate these open alerts, and start sending the messages that are due."""
        now, recipients = asyncio.get_running_loop().time(), directory.recipients
        records = sorted(records, key=lambda record: (record.kind == m.NOTICE, -record.id))
        for record in records:
            if record.id not in self._escalations:
                # A test goes to everyone, and after a restart nobody who was told is dropped.
                ranks = (
                    r.rank for r in recipients if r.person in record.told or record.kind == m.TEST
                )
                urgent = record.kind not in (m.NOTICE, m.TEST)
                self._escalations[record.id] = Escalation(now, urgent, max(ranks, default=0))
            self._escalations[record.id].escalate(now, recipients, directory.config)
        for recipient in (each for each in recipients if each not in self._sending):
            for place, record in enumerate(records):
                escalation = self._escalations[record.id]
                wanted = place < REPEATED or recipient not in escalation.reached
                if wanted and escalation.is_due(recipient, now):
                    sending = self._send(record, recipient, escalation, directory)
                    self._sending[recipient] = asyncio.ensure_future(sending)
                    break

    def finish(self, record: AlertRecord, title: str, but: Recipient | None) -> None:
        """Tell the recipients of an alert, except `but`, that someone has answered it.

        Each message is tried only once.
        """
        escalation = self._escalations.pop(record.id, None)
        body = f"{record.by or 'Someone at the robot'} has answered alert {record.id}."

        async def tell(recipient: Recipient) -> None:
            with contextlib.suppress(Exception):
                await in_time(recipient.send(title, body), SEND_S)

        for recipient in escalation.reached if escalation and record.kind != m.TEST else ():
            if not (but and (recipient == but or recipient.person == but.person != "")):
                self._answered_notices.add(task := asyncio.ensure_future(tell(recipient)))
                task.add_done_callback(self._answered_notices.discard)

    async def _send(
        self,
        record: AlertRecord,
        recipient: Recipient,
        escalation: Escalation,
        directory: Directory,
    ) -> None:
        clock = asyncio.get_running_loop().time
        try:
            await in_time(recipient.send(*self._words(record, recipient)), SEND_S)
        except Exception as error:  # Another package's code can raise anything.
            who = recipient.person or "an address in jobs.yaml"
            logger.warning("alert %d did not reach %s: %r", record.id, who, error)
            escalation.failed(recipient, clock())
        else:
            escalation.delivered(recipient, clock(), directory.config)
            if recipient.person not in record.told:
                record.told.append(recipient.person)
                self._changed()
        finally:
            del self._sending[recipient]
