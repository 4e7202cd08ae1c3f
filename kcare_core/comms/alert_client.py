"""The client with which any node raises an alert."""

import asyncio
import contextlib
import logging
import uuid
from dataclasses import replace

from kcare_core.codes import Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.text.names import unicode

logger = logging.getLogger(__name__)

ANSWER_S, RETRY_S, CONFIRM_S = 3.5, 0.5, 4.0
"""A call times out after ANSWER_S, and is resent every RETRY_S, or CONFIRM_S once accepted."""
MAX_TEXT, MAX_KEPT = 2000, 50


class AlertClient:
    """Raises alerts, and keeps resending each call until a person has acknowledged it.

    An alert therefore survives the loss of the alerts node and of its disk.
    """

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._kept: dict[str, asyncio.Future[None]] = {}

    def start(
        self, text: str, kind: str, language: str = "en", delay_s: float = 0.0, key: str = ""
    ) -> "asyncio.Future[str]":
        """Start raising an alert, and return a future of the sentence that says who was told.

        With the `key` of a delayed call, this call replaces that one.
        """
        call = m.Call(key or uuid.uuid4().hex, unicode(text[:MAX_TEXT]), kind, language, delay_s)
        if not delay_s and kind != m.WITHDRAWN:
            logger.error("an alert (%s): %r", kind, call.text)
        if earlier := self._kept.pop(call.key, None):
            earlier.cancel()
        self._kept = {key: task for key, task in self._kept.items() if not task.done()}
        if len(self._kept) >= MAX_KEPT:
            self._kept.pop(next(iter(self._kept))).cancel()
        taken = asyncio.get_running_loop().create_future()
        self._kept[call.key] = asyncio.ensure_future(self._resend_until_closed(call, taken))
        return taken

    async def call(
        self, text: str, kind: str, language: str, key: str = "", patience_s: float = ANSWER_S
    ) -> str:
        """Raise an alert, and return the sentence that says who has been told.

        The result is empty if the alerts node has not accepted the call within `patience_s`.
        """
        taken = self.start(text, kind, language, key=key)
        await asyncio.wait([taken], timeout=patience_s)
        return taken.result() if taken.done() else ""

    def close(self) -> None:
        """Stop resending all calls."""
        for task in self._kept.values():
            task.cancel()

    async def _resend_until_closed(self, call: m.Call, taken: "asyncio.Future[str]") -> None:
        clock = asyncio.get_running_loop().time
        due = clock() + call.delay_s
        while True:
            wait_s = RETRY_S
            with contextlib.suppress(Failure):
                left = replace(call, delay_s=max(due - clock(), 0.0))
                (receipt := await self._bus.call(ports.RAISE, left, ANSWER_S)).check()
                if not taken.done():
                    taken.set_result(receipt.message)
                if receipt.closed:
                    return
                wait_s = CONFIRM_S
            await asyncio.sleep(wait_s)
