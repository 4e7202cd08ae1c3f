"""The whole graph in one process on a virtual clock: deterministic, and faster than real time."""

import asyncio
import gc
import itertools
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextvars import Context
from dataclasses import dataclass
from typing import Any, Generic

from kcare.wiring.graph import SIMULATED_ROBOT, NodeSpec, in_lockstep
from kcare.wiring.virtual_time import START_S, VirtualLoop
from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.comms.bus import ANSWER_TIMEOUT_S, GOAL_ID, Component, Value, answer, no_answer
from kcare_core.comms.messages import Hold
from kcare_core.comms.ports import Action, Feedback, Message, Request, Result, Service, Topic
from kcare_core.config.setup import Setup

SETTLE_S = 0.4
"""Time for the first sensor readings to reach every node."""


@dataclass(frozen=True)
class _Publisher(Generic[Message]):
    bus: "LocalBus"
    topic: Topic[Message]

    def publish(self, message: Message) -> None:
        if self.topic.delivery == "latched":
            self.bus.latched[self.topic.name] = message
        loop = asyncio.get_running_loop()
        for callback in self.bus.subscribers[self.topic.name]:
            loop.call_soon(callback, message)

    @property
    def wanted(self) -> bool:
        return bool(self.bus.subscribers[self.topic.name])

    def rivals(self) -> list[str]:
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
        self.publishers: Counter[str] = Counter()
        self.subscribers: dict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self.latched: dict[str, Any] = {}
        self._handlers: dict[str, Callable[..., Any]] = {}
        self._goal_ids = itertools.count(1)
        self._running: set[asyncio.Task[Any]] = set()

    def now(self) -> float:
        return asyncio.get_running_loop().time()

    def discovery_left_s(self) -> float:
        return 0.0

    def resolve(self, name: str) -> str:
        return name

    def listeners(self, name: str) -> list[str]:
        return []

    def publisher(self, topic: Topic[Message]) -> _Publisher[Message]:
        self.publishers[topic.name] += 1
        return _Publisher(self, topic)

    def subscribe(
        self, topic: Topic[Message], callback: Callable[[Message], None]
    ) -> Callable[[], None]:
        self.subscribers[topic.name].append(callback)
        if topic.name in self.latched:
            asyncio.get_running_loop().call_soon(callback, self.latched[topic.name])
        return lambda: self.subscribers[topic.name].remove(callback)

    def serve(
        self,
        service: Service[Request, Result],
        handler: Callable[[Request], Result | Awaitable[Result]],
    ) -> None:
        self._handlers[service.name] = handler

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
        self._handlers[action.name] = handler

    async def start(
        self,
        action: Action[Request, Feedback, Result],
        request: Request,
        on_feedback: Callable[[Feedback], None] | None = None,
    ) -> _Goal[Result]:
        def send(feedback: Feedback) -> None:
            if on_feedback:
                asyncio.get_running_loop().call_soon(on_feedback, feedback)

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
        work = answer(port.result, lambda: self._handlers[port.name](*args))
        task = context.run(asyncio.create_task, work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task


@dataclass(frozen=True)
class Lockstep:
    """A running graph."""

    bus: LocalBus
    components: dict[str, Component]


def run_lockstep(
    setup: Setup,
    main: Callable[[Lockstep], Awaitable[Value]],
    nodes: Iterable[NodeSpec] = SIMULATED_ROBOT,
    start_s: float = START_S,
    scope: str = "",
) -> Value:
    """Start `nodes`, run `main` beside them, and return what it returns.

    An exception in a node or in a callback ends the run, so that no bug passes unseen.
    With a `scope`, what the nodes store outlasts the run.
    """

    nodes = in_lockstep(setup, list(nodes))

    async def supervise() -> Value:
        bus = LocalBus(scope)
        graph = Lockstep(bus, {node.name: node.load()(bus, setup) for node in nodes})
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

        running = asyncio.gather(*(component.run() for component in graph.components.values()))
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

    loop = VirtualLoop(start_s)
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
