"""`kcare bench jobs`: the cost of a job in a large store, and how fast a fleet can claim."""

import contextlib
import multiprocessing
import os
import secrets
import tempfile
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from sqlalchemy import create_engine, make_url, text

from kcare_core import storage
from kcare_core.codes import Code
from kcare_jobs.client import Jobs
from kcare_jobs.config import STORE, load_config
from kcare_jobs.model import Status, StoredJob
from kcare_jobs.store import claims, fleet
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.outcomes import JobOutcome
from kcare_jobs.store.transaction import Transaction
from kcare_lab.bench.runner import Record, Suite

SIZES, PENDING_SHARE, CYCLES = (1000, 100_000), 0.2, 200
WORKERS, CLAIMED, BATCH = 50, 1000, 5000
TERMS, DONE = claims.LeaseTerms(600, 600), JobOutcome(Status.SUCCEEDED, Code.OK, "Done.")


class JobsSuite(Suite):
    """Times the job store, in a temporary folder and in temporary PostgreSQL schemas."""

    episodes, parallel = 1, False

    def episode(self, index: int) -> Record:
        server, home = load_config().store, os.environ.get("KCARE_HOME", "")
        os.environ.pop(STORE, None)
        try:
            # Beside the real store, as a folder in memory would make every sync free.
            with tempfile.TemporaryDirectory(dir=storage.folder("bench")) as folder:
                record = _costs(folder, ["", ""])
                if server:
                    with _scratch(server) as small, _scratch(server) as large:
                        costs = _costs(folder, [small, large])
                    record |= {f"postgres_{name}": value for name, value in costs.items()}
                    with _scratch(server) as url:
                        record |= _contention(url)
        finally:
            os.environ |= {"KCARE_HOME": home, STORE: server}
        return record

    def metrics(self, records: list[Record]) -> dict[str, float]:
        names = [name for name in records[0] if name not in ("version", "index")]
        middles = {name: round(median(r[name] for r in records), 2) for name in names}
        return {"episodes": len(records), **middles}


def _costs(folder: str, urls: list[str]) -> Record:
    """Time a job's cycle in a small and a large store, in turns so that both meet the same load."""
    with contextlib.ExitStack() as stack:
        queues, took = [], list[list[float]]([[], []])
        for size, url in zip(SIZES, urls, strict=True):
            os.environ["KCARE_HOME"] = f"{folder}/{size}"
            queues.append(stack.enter_context(Jobs(url)))
            queues[-1]._store.write(_fill, size, round(size * PENDING_SHARE))
            if url:  # As the server does by itself, while a store grows.
                queues[-1]._store.write(Transaction.run, text("ANALYZE jobs, events"))
        for _ in range(CYCLES):
            for jobs, times in zip(queues, took, strict=True):
                began = time.perf_counter()
                jobs.add("bring me the cup")
                jobs._store.write(fleet.housekeep, TERMS)
                assert _claim_and_finish(jobs._store, "bench")
                times.append(1000 * (time.perf_counter() - began))
    small, large = (sum(times) / CYCLES for times in took)
    return {"cost_ratio": large / small, "cycle_1k_ms": small, "cycle_100k_ms": large}


def _fill(transaction: Transaction, count: int, pending: int) -> None:
    """Fill the store with `count` jobs, each with as many events as a real one would have."""
    first = transaction.insert("added", text="bring me the cup", status=Status.SUCCEEDED)
    model = first.model_dump(mode="json", exclude={"id"})
    for start in range(first.id + 1, count + 1, BATCH):
        numbers = range(start, min(start + BATCH, count + 1))
        rows, events = [], list[dict[str, Any]]()
        for number in numbers:
            waiting = number > count - pending
            own = {"status": "pending", "waits_for": "robot"} if waiting else {}
            rows.append(model | own | {"name": f"job_{secrets.token_hex(6)}"})
            event = {"job": number, "stamp": transaction.now, "status": "pending", "text": "added"}
            events += [event] * (1 if waiting else 8)
        transaction.run(transaction.jobs.insert(), rows)
        transaction.run(transaction.tables["events"].insert(), events)


def _claim_and_finish(store: JobStore, robot: str) -> StoredJob | None:
    me = fleet.Member(robot, "bench", "simulated")
    while offers := store.read(fleet.offers, me):
        bids = dict.fromkeys(map(fleet.mark, offers), fleet.Bid())
        if job := store.write(fleet.claim, me, bids, TERMS):
            store.write(claims.finish, job, TERMS, DONE)
            return job
    return None


def _contention(url: str) -> Record:
    with contextlib.closing(JobStore(url)) as store:
        store.write(_fill, CLAIMED + 1, CLAIMED)
    context = multiprocessing.get_context("fork")
    start, results = context.Barrier(WORKERS + 1), context.Queue()

    def work(number: int) -> None:
        store, taken = JobStore(url), []
        start.wait(600)
        while job := _claim_and_finish(store, f"robot{number}"):
            taken.append(job.id)
        results.put(taken)

    workers = [context.Process(target=work, args=[n], daemon=True) for n in range(WORKERS)]
    for worker in workers:
        worker.start()
    start.wait(600)
    began = time.perf_counter()
    taken = [number for _ in workers for number in results.get(timeout=600)]
    rate = len(taken) / (time.perf_counter() - began)
    for worker in workers:
        worker.join()
    return {"claims_per_s": rate, "claims": len(taken), "double_claims": len(taken) - len({*taken})}


@contextlib.contextmanager
def _scratch(server: str) -> Iterator[str]:
    """Yield the URL of a temporary schema, so that the fleet's jobs are never touched."""
    url, name = (
        make_url(server).set(drivername="postgresql+psycopg"),
        f"kcare_bench_{secrets.token_hex(4)}",
    )
    JobStore(server).close()  # Open it once, because that gives clear errors.
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {name}")
        try:
            yield url.update_query_dict({"options": f"-c search_path={name}"}).render_as_string(
                False
            )
        finally:
            connection.exec_driver_sql(f"DROP SCHEMA {name} CASCADE")
    engine.dispose()
