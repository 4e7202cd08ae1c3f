"""Work that takes time: it starts at once, and can be updated, paused and cancelled."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Generator
from contextvars import ContextVar
from typing import Any, Generic, Literal, TypeVar, get_args

from kcare_core.codes import Code, Failure

__all__ = ["Event", "State", "Task", "race", "together"]

Value = TypeVar("Value")
State = Literal["running", "paused", "cancelling", "succeeded", "failed", "cancelled"]
Event = Literal[
    "update",
    "reaching",
    "moved",
    "slipped",
    "lost",
    "person_near",
    "routed",
    "offered",
    "unsure",
    "telling",
    "checking",
    "following",
    "seeking",
    "identifying",
    "wanted_back",
]

EVENTS: tuple[Event, ...] = get_args(Event)[1:]
"""The events that a skill reports to its client."""

POLL_S = 0.02
LONGEST_PAUSE_S = 600.0

_current: ContextVar["Task[Any] | None"] = ContextVar("task", default=None)


class Task(Generic[Value]):
    """Running work that can be paused, updated and cancelled. Await it for its result.

    A task that is made inside another is its child, and ends before it.
    """

    def __init__(self, work: Awaitable[Value], priority: int | None = None) -> None:
        """Start `work`. It takes leases with `priority`, which by default is its parent's."""
        self._parent = parent = _current.get()
        self.priority: int = (parent.priority if parent else 0) if priority is None else priority
        self._handlers: dict[Event, list[Callable[[str], object]]] = defaultdict(list)
        self._children: dict[Task[Any], None] = {}
        """The children as an ordered set, so that a run in lockstep is repeatable."""
        self._paused = self._cancelling = False
        token = _current.set(self)
        self._work = asyncio.ensure_future(work)
        _current.reset(token)
        self._whole = asyncio.ensure_future(self._finish())
        # A task that nobody awaits may fail without a complaint from asyncio.
        self._whole.add_done_callback(lambda whole: whole.cancelled() or whole.exception())
        if parent:
            parent._children[self] = None
            self._whole.add_done_callback(lambda _: parent._children.pop(self))

    def __await__(self) -> Generator[Any, None, Value]:
        return self._result().__await__()

    @property
    def state(self) -> State:
        whole = self._whole
        if whole.done():
            return (
                "cancelled" if whole.cancelled() else "failed" if whole.exception() else "succeeded"
            )
        return "cancelling" if self._cancelling else "paused" if self.paused else "running"

    @property
    def paused(self) -> bool:
        return self._paused or bool(self._parent and self._parent.paused)

    def pause(self) -> None:
        """Make the motions of this task and its children brake and wait. Deadlines wait too."""
        self._paused = True

    def resume(self) -> None:
        self._paused = False

    def update(self, inputs: str) -> None:
        """Give the task a new target. Raises Failure if it has no handler for `update`."""
        if not (handlers := self._handlers["update"]):
            raise Failure(Code.BAD_INPUT, "this task takes no updates")
        for handler in handlers:
            handler(inputs)

    def on(self, event: Event, handler: Callable[[str], object]) -> "Task[Value]":
        """Call `handler` with the subject whenever this task or a child reports `event`."""
        self._handlers[event].append(handler)
        return self

    def cancel(self) -> None:
        """Cancel the task. Later calls do nothing, as they would cut short the wait for rest."""
        if not self._cancelling:
            self._cancelling = True
            self._work.cancel()

    async def cancel_and_wait(self) -> None:
        """Cancel the task, and wait until it has ended and what it moved is at rest."""
        self.cancel()
        await _wait_uninterrupted(self._whole)

    async def _result(self) -> Value:
        """Wait for the result. If the caller is cancelled, the task is cancelled too."""
        try:
            return await asyncio.shield(self._whole)
        finally:
            if not self._whole.done():
                await self.cancel_and_wait()

    async def _finish(self) -> Value:
        await asyncio.wait([self._work])
        while left := [child for child in self._children if not child._whole.done()]:
            await _end(left)
        return self._work.result()


def priority() -> int:
    """Return the priority of the caller's task, or 0 outside a task."""
    task = _current.get()
    return task.priority if task else 0


def paused() -> bool:
    """Return whether the caller's task is paused."""
    task = _current.get()
    return bool(task and task.paused)


async def until_paused(wanted: bool = True) -> None:
    """Wait until the caller's task is paused or, if `wanted` is false, until it is not.

    Raises Failure with TIMEOUT if a pause is not resumed within LONGEST_PAUSE_S.
    """
    waited_s = 0.0
    while paused() != wanted:
        if not wanted and (waited_s := waited_s + POLL_S) > LONGEST_PAUSE_S:
            raise Failure(Code.TIMEOUT, f"nobody resumed it in {LONGEST_PAUSE_S:g} s")
        await asyncio.sleep(POLL_S)


def on(event: Event, handler: Callable[[str], object]) -> None:
    """Register an event handler on the caller's own task, as `Task.on` does."""
    task = _current.get()
    assert task
    task.on(event, handler)


def emit(event: Event, subject: str = "") -> None:
    """Report an event to the handlers of the caller's task and of its ancestors."""
    task = _current.get()
    while task:
        for handler in task._handlers[event]:
            handler(subject)
        task = task._parent


async def together(*parts: Awaitable[Any]) -> list[Any]:
    """Run parts side by side, and return their results in order.

    If one fails, or this is cancelled, the others are cancelled and awaited first.
    """
    tasks, ended = await _run(parts, asyncio.FIRST_EXCEPTION)
    for task in ended:
        task._whole.result()
    return [task._whole.result() for task in tasks]


async def race(*parts: Awaitable[Value]) -> Value:
    """Run parts side by side until one ends, end the others, and give its result or its error."""
    _, ended = await _run(parts, asyncio.FIRST_COMPLETED)
    return ended[0]._whole.result()


async def restarting(work: Callable[[], Awaitable[Value]], again: asyncio.Event) -> Value:
    """Run `work` and return its result, but cancel and restart it whenever `again` is set."""
    while True:
        again.clear()
        tasks, ended = await _run((work(), again.wait()), asyncio.FIRST_COMPLETED)
        if tasks[1] not in ended:
            return tasks[0]._whole.result()


async def within(work: Awaitable[Value], timeout_s: float, what: str) -> Value:
    """Return the result of `work`, or cancel it after `timeout_s` and raise Failure with TIMEOUT.

    The Failure comes once the work has ended. Time in a pause does not count.
    """

    async def deadline() -> Value:
        clock, left_s = asyncio.get_running_loop().time, timeout_s
        while left_s > 0:
            await until_paused(False)
            began = clock()
            await asyncio.sleep(min(left_s, 10 * POLL_S))
            left_s -= max(clock() - began, 1e-3)
        raise Failure(Code.TIMEOUT, f"{what} did not finish in {timeout_s:g} s")

    return await race(work, deadline())


async def in_time(work: Awaitable[Value], timeout_s: float) -> Value:
    """Return the result of `work`, or cancel it after `timeout_s` and raise asyncio.TimeoutError.

    It replaces `asyncio.wait_for`, which before Python 3.12 loses a cancel that comes as the work
    ends.
    """
    future = asyncio.ensure_future(work)
    try:
        done, _ = await asyncio.wait([future], timeout=timeout_s)
    finally:
        future.cancel()
        await _wait_uninterrupted(future)
    if not done:
        raise asyncio.TimeoutError
    return future.result()


async def _run(
    parts: tuple[Awaitable[Any], ...], until: str
) -> tuple[list[Task[Any]], list[Task[Any]]]:
    """Run parts side by side, and return all their tasks and those that ended by themselves."""
    tasks = [part if isinstance(part, Task) else Task(part) for part in parts]
    try:
        done, _ = await asyncio.wait([task._whole for task in tasks], return_when=until)
    finally:
        await _end(tasks)
    return tasks, [task for task in tasks if task._whole in done]


async def _end(tasks: list[Task[Any]]) -> None:
    for task in tasks:
        if not task._whole.done():
            task.cancel()
    await _wait_uninterrupted(*(task._whole for task in tasks))


async def _wait_uninterrupted(*futures: "asyncio.Future[Any]") -> None:
    """Wait for these futures to end, and put off any cancel of the caller until then."""
    cancelled = None
    while not all(future.done() for future in futures):
        try:
            await asyncio.wait(futures)
        except asyncio.CancelledError as error:
            cancelled = error
    if cancelled:
        raise cancelled


async def until(condition: Callable[[], bool], timeout_s: float) -> bool:
    """Wait for `condition`, and say whether it came to hold in time."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + timeout_s
    while not condition():
        if loop.time() >= deadline:
            return False
        await asyncio.sleep(POLL_S)
    return True
