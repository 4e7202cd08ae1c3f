"""A process pool for parallel simulations, whose workers end with this process."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from kcare_core.codes import Code, Failure
from kcare_core.processes import die_with

Value = TypeVar("Value")


def in_workers(
    work: Callable[..., Value], calls: Sequence[tuple[Any, ...]], workers: int | None
) -> Iterator[tuple[int, Value]]:
    """Run `work` on each tuple of arguments, and yield (index, result) as each call ends.

    By default there is one worker for each core.
    """
    count = max(min(workers or len(os.sched_getaffinity(0)), len(calls)), 1)
    context = multiprocessing.get_context("spawn")
    pool, done = ProcessPoolExecutor(count, context, _start_worker, (os.getpid(),)), 0
    try:
        jobs = {pool.submit(work, *call): index for index, call in enumerate(calls)}
        for job in as_completed(jobs):
            yield jobs[job], job.result()
            done += 1
    except BrokenProcessPool as error:
        raise Failure(Code.INTERNAL, "a worker died; for a benchmark, --resume goes on") from error
    finally:
        if done < len(calls):
            for worker in multiprocessing.active_children():
                worker.kill()
        pool.shutdown(cancel_futures=True)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    die_with(parent)
