"""The whole graph in one process on a virtual clock: deterministic, and faster than real time."""

import asyncio
import gc
import itertools
import random
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextvars import Context
from dataclasses import dataclass
from typing import Any, Generic

from kcare.wiring.busy import PROCESS, BusyLoop, BusyMachine, context_of
from kcare.wiring.graph import SIMULATED_ROBOT, NodeSpec, in_lockstep
from kcare.wiring.virtual_time import START_S, VirtualLoop
from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.comms.bus import ANSWER_TIMEOUT_S, GOAL_ID, Component, Value, answer, no_answer
from kcare_core.comms.messages import Hold
from kcare_core.comms.ports import Action, Feedback, Message, Request, Result, Service, Topic
from kcare_core.config.setup import Setup
from kcare_core.storage.timestamp import SIMULATION, Timestamp

SETTLE_S = 0.4
"""Time for the first sensor readings to reach every node."""


@dataclass(frozen=True)
class _Publisher(Generic[Message]):
    bus: "LocalBus"
    topic: Topic[Message]

    def publish(self, message: Message) -> None:
        if self.topic.delivery == "latched":
            self.bus.latched[self.topic.name] = message
        for callback in self.bus.subscribers[self.topic.name]:
            self.bus.deliver(self.topic, callback, message)

    @property
    def wanted(self) -> bool:
        return bool(self.bus.subscribers[self.topic.name])

    def other_publishers(self) -> list[str]:
        return ["another node"] * (self.bus.publishers[self.topic.name] - 1)


class _Goal(Generic[Result]):
    def __init__(self, task: "asyncio.Task[Result]", result: type[Result], goal_id: str) -> None:
        self._task, self._result, self.id = task, result, goal_id
        self._cancelling = False

    async def result(self) -> Result:
        await asyncio.wait([self._task])
        if self._task.cancelled():  # Before its first step.
            return self._result(code=Code.CANCELLED, message="cancelled")
        return self._task.result()

    def cancel(self) -> None:
        if not self._cancelling:
            self._cancelling = True
            self._task.cancel()


class LocalBus:
    """A Bus that all the nodes of one process share."""

    def __init__(self, scope: str = "") -> None:
        self.scope = scope
        self.date_offset_s = time.time() - START_S
        """The calendar time minus the loop's time. A benchmark changes it to step the date."""
        self.publishers: Counter[str] = Counter()
        self.subscribers: dict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self.latched: dict[str, Any] = {}
        self._handlers: dict[str, Callable[..., Any]] = {}
        self._servers: dict[str, str] = {}
        """The process that answers on each port."""
        self._goal_ids = itertools.count(1)
        self._running: set[asyncio.Task[Any]] = set()

    def now(self) -> float:
        return asyncio.get_running_loop().time()

    def clock_lag_s(self) -> float:
        return 0.0

    def moment(self) -> Timestamp:
        return Timestamp(self.now() + self.date_offset_s, SIMULATION, self.now(), False)

    def discovery_left_s(self) -> float:
        return 0.0

    def resolve(self, name: str) -> str:
        return name

    def listeners(self, name: str) -> list[str]:
        return []

    def published(self, name: str) -> bool:
        return self.publishers[name] > 0

    def publisher(self, topic: Topic[Message]) -> _Publisher[Message]:
        self.publishers[topic.name] += 1
        return _Publisher(self, topic)

    def subscribe(
        self, topic: Topic[Message], callback: Callable[[Message], None]
    ) -> Callable[[], None]:
        self.subscribers[topic.name].append(callback)
        if topic.name in self.latched:
            self.deliver(topic, callback, self.latched[topic.name])
        return lambda: self.subscribers[topic.name].remove(callback)

    def deliver(
        self, topic: Topic[Message], callback: Callable[[Message], None], message: Message
    ) -> None:
        asyncio.get_running_loop().call_soon(callback, message)

    def serve(
        self,
        service: Service[Request, Result],
        handler: Callable[[Request], Result | Awaitable[Result]],
    ) -> None:
        self._handlers[service.name], self._servers[service.name] = handler, PROCESS.get()

    def expect(self, service: Service[Any, Any]) -> None:
        pass

    async def call(
        self,
        service: Service[Request, Result],
        request: Request,
        timeout_s: float = ANSWER_TIMEOUT_S,
    ) -> Result:
        task = await self._handle(service, timeout_s, request)
        if not (await asyncio.wait([task], timeout=timeout_s))[0]:
            raise no_answer(service, timeout_s)
        return task.result()

    def serve_action(
        self,
        action: Action[Request, Feedback, Result],
        handler: Callable[[Request, Callable[[Feedback], None]], Awaitable[Result]],
    ) -> None:
        self._handlers[action.name], self._servers[action.name] = handler, PROCESS.get()

    async def start(
        self,
        action: Action[Request, Feedback, Result],
        request: Request,
        on_feedback: Callable[[Feedback], None] | None = None,
    ) -> _Goal[Result]:
        client = context_of(PROCESS.get())

        def send(feedback: Feedback) -> None:
            if on_feedback:
                asyncio.get_running_loop().call_soon(on_feedback, feedback, context=client)

        goal_id = f"{next(self._goal_ids):032x}"
        task = await self._handle(action, ANSWER_TIMEOUT_S, request, send, goal_id=goal_id)
        return _Goal(task, action.result, goal_id)

    async def offload(
        self, work: Callable[[], Value], charge_s: float, quick: bool = False
    ) -> Value:
        try:
            return work()
        finally:
            await asyncio.sleep(charge_s)

    async def _handle(
        self,
        port: Service[Any, Result] | Action[Any, Any, Result],
        timeout_s: float,
        *args: Any,
        goal_id: str = "",
    ) -> "asyncio.Task[Result]":
        if port.name not in self._handlers:
            await asyncio.sleep(timeout_s)
            raise no_answer(port, timeout_s)
        # As in another process, the handler is no child of the caller's task.
        context = Context()
        context.run(GOAL_ID.set, goal_id)
        context.run(PROCESS.set, self._servers[port.name])
        work = answer(port.result, lambda: self._handlers[port.name](*args))
        task = context.run(asyncio.create_task, work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task


class _Subscription(Generic[Message]):
    """A callback, with its process and the newest message that has been sent to it."""

    def __init__(self, callback: Callable[[Message], None]) -> None:
        self._callback, self.context = callback, context_of(PROCESS.get())
        self.newest: Message | None = None

    def __call__(self, message: Message) -> None:
        if self.newest is None or message is self.newest:
            self._callback(message)


class BusyBus(LocalBus):
    """A LocalBus on a busy machine. A message waits while its subscriber's process stalls."""

    def __init__(self, machine: BusyMachine, scope: str = "") -> None:
        super().__init__(scope)
        self._machine, self._random = machine, random.Random(machine.seed)

    def subscribe(
        self, topic: Topic[Message], callback: Callable[[Message], None]
    ) -> Callable[[], None]:
        return super().subscribe(topic, _Subscription(callback))

    def deliver(
        self, topic: Topic[Message], callback: Callable[[Message], None], message: Message
    ) -> None:
        assert isinstance(callback, _Subscription)
        if topic.delivery == "sensor" and self._random.random() < self._machine.lost_share:
            return
        if topic.delivery in ("sensor", "newest"):  # Their queues are one deep.
            callback.newest = message
        asyncio.get_running_loop().call_soon(callback, message, context=callback.context)

    async def offload(
        self, work: Callable[[], Value], charge_s: float, quick: bool = False
    ) -> Value:
        return await super().offload(work, charge_s * self._machine.slowdown, quick)


@dataclass(frozen=True)
class Lockstep:
    """A graph that is running in lockstep: its bus, and its components by node name."""

    bus: LocalBus
    components: dict[str, Component]


def run_lockstep(
    setup: Setup,
    main: Callable[[Lockstep], Awaitable[Value]],
    nodes: Iterable[NodeSpec] = SIMULATED_ROBOT,
    start_s: float = START_S,
    scope: str = "",
    busy: BusyMachine | None = None,
) -> Value:
    """Start `nodes`, run `main` beside them, and return what it returns.

    An exception in a node or in a callback ends the run, so that no bug passes unseen.
    With a `scope`, what the nodes store outlasts the run.
    With `busy`, the nodes stall, lose readings and work slowly, as they do beside other work.
    """

    nodes = in_lockstep(setup, list(nodes))

    async def supervise() -> Value:
        bus = BusyBus(busy, scope) if busy else LocalBus(scope)
        built = {node.name: context_of(node.name).run(node.load(), bus, setup) for node in nodes}
        graph = Lockstep(bus, built)
        gc.collect()
        gc.freeze()  # The libraries and the nodes outlive the run, so they need no collecting.
        crashed: asyncio.Future[Value] = loop.create_future()
        loop.set_exception_handler(lambda _, context: crash(crashed, context))

        async def settled_main() -> Value:
            await asyncio.sleep(SETTLE_S)
            if ports.HOLD.node in graph.components:  # As the manager does on the graph.
                await bus.call(ports.HOLD, Hold(""))
                await asyncio.sleep(0)
            return await main(graph)

        running = asyncio.gather(
            *(context_of(name).run(asyncio.create_task, node.run()) for name, node in built.items())
        )
        work = asyncio.create_task(settled_main())
        waiting: set[asyncio.Future[Any]] = {running, crashed, work}
        while not work.done():
            done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            for future in done:
                future.result()
        running.cancel()
        running.add_done_callback(lambda future: future.exception())
        return work.result()

    def crash(crashed: "asyncio.Future[Value]", context: dict[str, Any]) -> None:
        if not crashed.done():
            crashed.set_exception(context.get("exception") or RuntimeError(context["message"]))

    loop = BusyLoop(busy, start_s) if busy else VirtualLoop(start_s)
    try:
        return loop.run_until_complete(supervise())
    finally:
        loop.set_exception_handler(lambda *_: None)
        while tasks := asyncio.all_tasks(loop):
            for task in tasks:
                task.cancel()
            loop.run_until_complete(asyncio.wait(tasks))
        loop.close()
        gc.unfreeze()
