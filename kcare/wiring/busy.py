"""A busy machine for lockstep, on which each node's process stalls now and then."""

import asyncio
import random
from collections import deque
from collections.abc import Callable
from contextvars import Context, ContextVar, copy_context
from dataclasses import dataclass
from functools import partial
from typing import Any

from kcare.wiring.virtual_time import START_S, VirtualLoop

PROCESS: ContextVar[str] = ContextVar("process", default="")
"""The node whose work is running. What belongs to no node never stalls."""


@dataclass(frozen=True)
class BusyMachine:
    """How other work on the machine disturbs the nodes. Equal settings give equal runs."""

    seed: int = 0
    stall_s: tuple[float, float] = (0.1, 0.3)
    """The shortest and the longest stall of a process."""
    between_stalls_s: tuple[float, float] = (0.2, 4.0)
    """The shortest and the longest time for which it then runs."""
    lost_share: float = 0.1
    """The share of the readings that a subscriber loses, besides those that a stall costs it."""
    slowdown: float = 3.0
    """Offloaded work takes this many times as long."""


def context_of(process: str) -> Context:
    """Return a copy of the present context that belongs to this process."""
    context = copy_context()
    context.run(PROCESS.set, process)
    return context


class _Process:
    """When one process stalls, and what has waited for it."""

    def __init__(self, machine: BusyMachine, name: str, now: float) -> None:
        self._machine, self._random = machine, random.Random(f"{machine.seed} {name}")
        self._stalls = self.resumes = now
        self.backlog: deque[Callable[[], None]] = deque()

    def stalled(self, now: float) -> bool:
        while now >= self.resumes:
            self._stalls = self.resumes + self._random.uniform(*self._machine.between_stalls_s)
            self.resumes = self._stalls + self._random.uniform(*self._machine.stall_s)
        return now >= self._stalls


class BusyLoop(VirtualLoop):
    """A virtual loop on which a stalled process's callbacks and timers wait, then run in order."""

    def __init__(self, machine: BusyMachine, start_s: float = START_S) -> None:
        self._machine = machine
        self._processes: dict[str, _Process] = {}
        super().__init__(start_s)

    def call_soon(  # type: ignore[override]
        self, callback: Callable[..., object], *args: Any, context: Context | None = None
    ) -> asyncio.Handle:
        return self._schedule(super().call_soon, partial(callback, *args), context)

    def call_at(  # type: ignore[override]
        self,
        when: float,
        callback: Callable[..., object],
        *args: Any,
        context: Context | None = None,
    ) -> asyncio.TimerHandle:
        timer = self._schedule(partial(super().call_at, when), partial(callback, *args), context)
        assert isinstance(timer, asyncio.TimerHandle)
        return timer

    def _schedule(
        self,
        schedule: Callable[..., asyncio.Handle],
        work: Callable[[], object],
        context: Context | None,
    ) -> asyncio.Handle:
        within = copy_context() if context is None else context
        if not (name := within.get(PROCESS)):
            return schedule(work, context=within)
        if name not in self._processes:
            self._processes[name] = _Process(self._machine, name, self.time())
        process = self._processes[name]

        def late() -> None:
            if not handle.cancelled():
                within.run(work)

        def due() -> None:
            if process.backlog:
                process.backlog.append(late)
            elif process.stalled(self.time()):
                process.backlog.append(late)
                self.call_at(process.resumes, self._catch_up, process, context=Context())
            else:
                work()

        handle = schedule(due, context=within)
        return handle

    def _catch_up(self, process: _Process) -> None:
        late = process.backlog.popleft()
        if process.backlog:
            self.call_soon(self._catch_up, process)
        late()
