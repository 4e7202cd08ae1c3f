"""A bus that gives the monitor a clock that never steps, and translates stamps to and from it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, Generic

from kcare_core.comms.bus import Bus, Publisher, Value
from kcare_core.comms.ports import Action, Feedback, Message, Request, Result, Topic

logger = logging.getLogger(__name__)

STEP_S = 0.04
"""The graph's clock has stepped if it gains or loses this much on the loop's between two looks."""
STAMPS = ("stamp", "started")


class MonotonicBus:
    """A Bus on which every age stays true when a time service steps the machine's clock.

    The monitor's services carry no stamps, so they pass as they are.
    """

    def __init__(self, bus: Bus, follows_simulator: bool) -> None:
        """Wrap `bus`. Steps are ignored if it `follows_simulator`, whose time may stand still."""
        self._bus, self._watched = bus, not follows_simulator
        self._loop_time = asyncio.get_running_loop().time
        self._lead_s = bus.now() - self._loop_time()
        self._stepped_s = 0.0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._bus, name)

    def now(self) -> float:
        """Return the graph's time, less every step that its clock has made."""
        before, now, after = self._loop_time(), self._bus.now(), self._loop_time()
        # The process may stall between these readings, so only what lies outside them is a step.
        expected = min(max(now - self._lead_s, before), after)
        off_s = now - self._lead_s - expected
        self._lead_s += off_s
        if self._watched and abs(off_s) > STEP_S:
            logger.warning("the clock stepped by %.2f s", off_s)
            self._stepped_s += off_s
        return now - self._stepped_s

    def inward(self, message: Value) -> Value:
        """Return a message with its stamps moved from the graph's clock to the monitor's."""
        self.now()
        return shifted(message, -self._stepped_s)

    def outward(self, message: Value) -> Value:
        """Return a message with its stamps moved from the monitor's clock to the graph's."""
        return shifted(message, self._stepped_s)

    def publisher(self, topic: Topic[Message]) -> Publisher[Message]:
        return _Publisher(self._bus.publisher(topic), self)

    def subscribe(
        self, topic: Topic[Message], callback: Callable[[Message], None]
    ) -> Callable[[], None]:
        return self._bus.subscribe(topic, lambda message: callback(self.inward(message)))

    def serve_action(
        self,
        action: Action[Request, Feedback, Result],
        handler: Callable[[Request, Callable[[Feedback], None]], Awaitable[Result]],
    ) -> None:
        async def handle(request: Request, send: Callable[[Feedback], None]) -> Result:
            return await handler(self.inward(request), lambda told: send(self.outward(told)))

        self._bus.serve_action(action, handle)


@dataclass(frozen=True)
class _Publisher(Generic[Message]):
    publisher: Publisher[Message]
    bus: MonotonicBus

    def publish(self, message: Message) -> None:
        self.publisher.publish(self.bus.outward(message))

    @property
    def wanted(self) -> bool:
        return self.publisher.wanted

    def other_publishers(self) -> list[str]:
        return self.publisher.other_publishers()


def shifted(message: Any, by_s: float) -> Any:
    """Return a message with every stamp moved by `by_s`. A stamp of 0 means "now", and stays."""
    if not by_s:
        return message
    if type(message) is tuple:
        return tuple(shifted(each, by_s) for each in message)
    if not is_dataclass(message) or isinstance(message, type):
        return message
    values = {field.name: getattr(message, field.name) for field in fields(message)}
    moved = {
        name: (value and value + by_s) if name in STAMPS else shifted(value, by_s)
        for name, value in values.items()
    }
    return replace(message, **moved)
