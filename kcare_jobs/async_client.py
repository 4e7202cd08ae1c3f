"""The job queue for a server: opened when first needed, and used off the event loop."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import Value
from kcare_jobs.model import Event, Job

if TYPE_CHECKING:  # Importing it loads the planner's vocabulary.
    from kcare_jobs.client import Jobs

THREADS, MAX_WAITING, POLL_S = 2, 32, 0.5


class JobHistory(Job):
    """A job with its events."""

    events: list[Event]


class AsyncJobs:
    """An asyncio wrapper of `Jobs` that opens the store on first use.

    It has its own threads, so a store that hangs blocks nothing else.
    """

    def __init__(self, site: str | None) -> None:
        self._site, self._opening, self._waiting = site, threading.Lock(), 0
        self._threads = ThreadPoolExecutor(THREADS)
        self._jobs: Jobs | None = None

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._jobs:
            self._jobs.close()

    async def do(self, work: Callable[["Jobs"], Value]) -> Value:
        """Call `work` with the queue in a thread, and return its result.

        Raises ConfigError or Failure.
        """
        if self._waiting >= MAX_WAITING:
            raise Failure(Code.STORE_UNAVAILABLE, "the job store is too slow to answer")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(lambda: work(self._open())))
        finally:
            self._waiting -= 1

    async def history(self, number: int, wait_s: float) -> JobHistory:
        """Return a job with its events, after waiting up to `wait_s` for it to end or ask."""
        deadline = time.monotonic() + wait_s
        while True:
            job = await self.do(lambda jobs: jobs.show(number))
            if job.ended or job.waits_for == "answer" or time.monotonic() >= deadline:
                return JobHistory(
                    **dict(job), events=await self.do(lambda jobs: jobs.events(number))
                )
            await asyncio.sleep(POLL_S)

    def _open(self) -> "Jobs":
        from kcare_jobs.client import Jobs

        with self._opening:
            self._jobs = self._jobs or Jobs(site=self._site)
            return self._jobs
