"""A robot's Bus on a thread of its own, for use from the caller's event loop."""

import asyncio
import concurrent.futures
import contextlib
import threading
from collections.abc import Awaitable, Callable
from contextvars import Context, copy_context
from typing import Any, Generic, cast

from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import ANSWER_TIMEOUT_S, Bus, Goal, Value, next_on
from kcare_core.comms.client import Client
from kcare_core.comms.ports import Action, Feedback, Message, Request, Result, Service, Topic
from kcare_core.tasks import POLL_S

IDLE_S = 0.1


class RobotConnection:
    """The client half of a Bus that runs on another thread.

    In lockstep, time passes only while something is awaited.
    """

    def __init__(self, wire: Callable[["RobotConnection"], object], lockstep: bool = False) -> None:
        """Take `wire`, which `open` calls on the connection's thread.

        `wire` must make a bus and run `stay` with it.
        """
        self._wire, self._lockstep = wire, lockstep
        self._thread = threading.Thread(target=self._serve, name="kcare", daemon=True)
        self._wanted, self._calls, self._closing = threading.Condition(), 0, False
        self._ready: concurrent.futures.Future[None] = concurrent.futures.Future()
        self._ended: concurrent.futures.Future[None] = concurrent.futures.Future()

    @classmethod
    def to(cls, bus: Bus) -> "RobotConnection":
        """Return a connection through which another thread can use the caller's own bus.

        It needs neither opening nor closing.
        """
        link = cls(lambda _: None)
        link._bus, link._loop, link._now = bus, asyncio.get_running_loop(), bus.now
        return link

    async def open(self) -> None:
        """Start the thread and wait until the bus is ready. Raises ConfigError or Failure."""
        self._thread.start()
        try:
            await asyncio.shield(asyncio.wrap_future(self._ready))
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        with self._wanted:
            self._closing = True
            self._wanted.notify()
        await asyncio.to_thread(self._thread.join)

    @property
    def client(self) -> Client:
        return Client(cast(Bus, self))

    def now(self) -> float:
        return self._now()

    async def call(
        self,
        service: Service[Request, Result],
        request: Request,
        timeout_s: float = ANSWER_TIMEOUT_S,
    ) -> Result:
        return await self.run_on_bus_thread(lambda: self._bus.call(service, request, timeout_s))

    async def start(
        self,
        action: Action[Request, Feedback, Result],
        request: Request,
        on_feedback: Callable[[Feedback], None] | None = None,
    ) -> Goal[Result]:
        here = on_feedback and on_this_loop(on_feedback)
        return _Goal(
            self, await self.run_on_bus_thread(lambda: self._bus.start(action, request, here))
        )

    async def listen(
        self, topic: Topic[Message], callback: Callable[[Message], None]
    ) -> Callable[[], None]:
        """Subscribe to a topic, and return a function that unsubscribes.

        `callback` runs on the connection's thread.
        """

        async def subscribe() -> Callable[[], None]:
            end = self._bus.subscribe(topic, callback)
            return lambda: self.schedule(end)

        return await self.run_on_bus_thread(subscribe)

    async def publisher(self, topic: Topic[Message]) -> Callable[[Message], None]:
        """Return a function that publishes on a topic from any thread."""

        async def make() -> Callable[[Message], None]:
            publisher = self._bus.publisher(topic)
            return lambda message: self.schedule(lambda: publisher.publish(message))

        return await self.run_on_bus_thread(make)

    async def next(self, topic: Topic[Message], timeout_s: float = ANSWER_TIMEOUT_S) -> Message:
        """Return the next message on a topic. Raises Failure if none comes in time."""
        return await self.run_on_bus_thread(lambda: next_on(self._bus, topic, timeout_s))

    async def with_bus(self, work: Callable[[Any], Awaitable[Value]]) -> Value:
        """Run `work(bus)` on the connection's thread, and return its result."""
        return await self.run_on_bus_thread(lambda: work(self._bus))

    def schedule(self, callback: Callable[[], None]) -> None:
        """Schedule a callback on the connection's thread, without waiting for it."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(callback, context=Context())

    async def run_on_bus_thread(self, work: Callable[[], Awaitable[Value]]) -> Value:
        """Run `work` on the connection's thread, and return its result."""

        async def run() -> Value:
            return await work()

        if self._closing or self._ended.done():
            raise Failure(Code.NODE_LOST, "the connection to the robot is closed")
        # Use an empty context, not the caller's: a task's children must stay on its own loop.
        future = Context().run(asyncio.run_coroutine_threadsafe, run(), self._loop)
        with self._wanted:
            self._calls += 1
            self._wanted.notify()
        try:
            return await asyncio.wrap_future(future)
        finally:
            with self._wanted:
                self._calls -= 1

    def _serve(self) -> None:
        try:
            self._wire(self)
        except BaseException as error:
            if self._ready.done():
                raise
            self._ready.set_exception(error)
        finally:
            self._ended.set_result(None)

    async def serve_until_closed(self, bus: Bus) -> None:
        """Serve the connection with `bus` until it is closed. Await this on the bus's own loop."""
        self._bus, self._loop = bus, asyncio.get_running_loop()
        self._now = self._loop.time if self._lockstep else bus.now
        self._ready.set_result(None)
        while not self._closing:
            await asyncio.sleep(POLL_S if self._lockstep else IDLE_S)
            with self._wanted:
                self._wanted.wait_for(lambda: self._calls or self._closing or not self._lockstep)


class _Goal(Generic[Result]):
    def __init__(self, link: RobotConnection, goal: Goal[Result]) -> None:
        self._link, self._goal, self.id = link, goal, goal.id

    async def result(self) -> Result:
        return await self._link.run_on_bus_thread(self._goal.result)

    def cancel(self) -> None:
        self._link.schedule(self._goal.cancel)


def on_this_loop(callback: Callable[[Any], None]) -> Callable[[Any], None]:
    """Wrap a callback so that, from any thread, it runs on the caller's loop and in its task."""
    loop, context = asyncio.get_running_loop(), copy_context()

    def hand_over(value: Any) -> None:
        with contextlib.suppress(RuntimeError):  # That loop has been closed.
            loop.call_soon_threadsafe(callback, value, context=context)

    return hand_over
