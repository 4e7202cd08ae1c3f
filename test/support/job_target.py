"""A fake job target and child processes, for tests of the worker and the store."""

import asyncio
import contextlib
import itertools
import os
import time

from kcare import Failure, Jobs
from kcare.jobs import node
from kcare_core.codes import Code
from kcare_core.tasks import race
from kcare_jobs.config import load_config
from kcare_jobs.store.fleet import Bid
from kcare_jobs.targets.protocol import Attempt


def note(journal, line):
    with journal.open("a") as file:
        file.write(f"{line}\n")


class JournalTarget:
    """A job target that only writes to a journal file. With `endless`, jobs run until stopped."""

    kind, zone, keep_days = "real", "", None

    def __init__(self, name, journal, endless=False):
        self.name, self.journal, self.endless, self.findings = name, journal, endless, []
        self.working, self.halted = asyncio.Event(), asyncio.Event()

    def now(self):
        return 0.0

    def world(self):
        return {}

    def hindrances(self):
        return []

    async def bid(self, job, facts):
        return Bid()

    async def report_overdue(self, job, facts):
        pass

    async def preflight(self, job, facts):
        return self.findings

    async def perform(self, job, cancel_token):
        if cancel_token.cause:
            return Attempt(Code.CANCELLED, "")
        cancel_token.touched = True
        note(self.journal, f"{'looked' if job.cuts else 'begun'} {job.id}")
        self.working.set()
        await (cancel_token.stop_requested.wait() if self.endless else asyncio.sleep(0.15))
        if cancel_token.cause:
            self.halted.set()
            return Attempt(Code.CANCELLED, "")
        if f"done {job.id}\n" not in self.journal.read_text() or not job.cuts:
            note(self.journal, f"done {job.id}")
        return Attempt(Code.OK, "Done.")

    async def verify(self, job, attempt):
        return attempt


def work(target, drain=False, beside=None):
    """Run a worker until it has drained the queue, or until `beside` has ended."""

    async def main():
        working = node.work(load_config(), target, lambda _: None, drain)
        return await race(working, *[beside] * bool(beside))

    return asyncio.run(main())


def worker_process(environment, journal, name):
    """Run a worker with a `JournalTarget`, as the body of a child process."""
    os.environ.clear()
    os.environ.update(environment)
    work(JournalTarget(name, journal))


def writer_process(environment, journal, _):
    """Keep adding jobs and noting them in the journal, as the body of a child process."""
    os.environ.clear()
    os.environ.update(environment)
    for number in itertools.count():
        with contextlib.suppress(Failure), Jobs() as jobs:
            job = jobs.add(f"n{os.getpid()}x{number}")
            note(journal, f"added {job.id} {job.text}")
        time.sleep(0.2)
