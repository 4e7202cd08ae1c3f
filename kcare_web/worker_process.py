"""Heavy work in a process of its own, so that it never holds up the server."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import Value
from kcare_core.processes import die_with, yield_cpu
from kcare_core.tasks import in_time

MAX_WAITING = 4


class WorkerProcess:
    """A child process that runs one function call at a time."""

    def __init__(self, what: str, timeout_s: float, yielding: bool) -> None:
        """Prepare the worker, whose process starts with the first call.

        With `yielding`, it gets only the CPU time that is left over, once that call has loaded what
        it needs. On a busy machine, the loading would otherwise take minutes.
        """
        self._yielding = yielding
        self._what, self._timeout_s, self._waiting = what, timeout_s, 0
        self._pool: ProcessPoolExecutor | None = None

    async def do(self, work: Callable[..., Value], *arguments: Any) -> Value:
        """Return `work(*arguments)`. Raises Failure if the process is busy, too slow or dead."""
        if self._waiting >= MAX_WAITING:
            raise Failure(Code.BUSY, f"{self._what} is busy")
        context = multiprocessing.get_context("spawn")
        new = self._pool is None
        self._pool = self._pool or ProcessPoolExecutor(1, context, _start, (os.getpid(),))
        self._waiting += 1
        try:
            result = asyncio.wrap_future(self._pool.submit(work, *arguments))
            if new and self._yielding:
                self._pool.submit(yield_cpu)
            return await in_time(result, self._timeout_s)
        except asyncio.TimeoutError:
            raise Failure(Code.TIMEOUT, f"{self._what} took over {self._timeout_s:g} s") from None
        except BrokenProcessPool:
            self.close()
            raise Failure(Code.NODE_LOST, f"the process for {self._what} died") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            for process in self._pool._processes.values():
                process.kill()
            self._pool.shutdown(cancel_futures=True)
        self._pool = None


def _start(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    die_with(parent)
