"""A job store on a virtual clock, and small fixtures for tests of jobs."""

import contextlib
import socket
import threading
import time
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zoneinfo import ZoneInfo

import yaml

from kcare import Jobs
from kcare_core.codes import Code
from kcare_jobs.config import config_file
from kcare_jobs.model import Status
from kcare_jobs.routines import run_due_routines
from kcare_jobs.store import claims, fleet
from kcare_jobs.store.fleet import Bid, Member
from kcare_jobs.store.outcomes import JobOutcome
from kcare_jobs.store.transaction import Transaction

TERMS = claims.LeaseTerms(30, 300)
DONE = JobOutcome(Status.SUCCEEDED, Code.OK, "Done.")
ABSENT = JobOutcome(Status.FAILED, Code.ABSENT, "It is not there.")


def stamp(text, zone="UTC"):
    """Return the Unix time of an ISO date and time in `zone`."""
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


def configure(**keys):
    """Write `jobs.yaml` with these keys."""
    config_file().write_text(yaml.safe_dump({"version": 1, **keys}, allow_unicode=True), "utf-8")


def wait(condition, timeout_s=600):
    """Poll `condition` until it is true, and return its value."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class VirtualJobStore(Jobs):
    """A job queue on a virtual clock, with robots that only do as a test says."""

    def __init__(self, **options):
        super().__init__(**options)
        self.now, self.store = stamp("2027-01-04 06:00"), self._store
        self.store._clock = lambda: self.now

    def robot(self, name="a", kind="real", **fields):
        """Register a robot or renew its heartbeat, and return it."""
        self.store.write(
            fleet.record_heartbeat, me := Member(name, "here", kind, lease_s=30, **fields)
        )
        return me

    def claim(self, me=None, bid=None, **options):
        me = me or self.robot()
        bids = {fleet.mark(job): bid or Bid() for job in self.store.read(fleet.offers, me)}
        return self.store.write(fleet.claim, me, bids, TERMS, **options)

    def start(self, me=None, bid=None):
        job = self.claim(me, bid)
        return self.store.write(claims.advance, job, Status.RUNNING, attempts=job.attempts + 1)

    def finish(self, job, ending=DONE):
        self.store.write(claims.finish, job, TERMS, ending)

    def do(self, ending=DONE):
        """Claim, start and finish the next job, and return its id."""
        self.finish(job := self.start(), ending)
        return job.id

    def pass_time(self, seconds):
        """Advance the clock, sweep the jobs and run the routines that are due."""
        self.now += seconds
        self.store.write(fleet.housekeep, TERMS)
        self.store.write(run_due_routines, 1800)

    def states(self):
        """Return what each job waits for, or else its status, in the order of the ids."""
        found = sorted(self.list(ended=True), key=lambda job: job.id)
        return [job.waits_for or job.status.value for job in found]

    def notices(self):
        return [
            f"{row['title']} {row['body']}" for row in self.store.read(Transaction.rows, "notices")
        ]


@contextlib.contextmanager
def http_server(respond):
    """Serve HTTP on loopback and yield the address. `respond(path, body)` gives status and body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.do_POST()

        def do_POST(self):
            status, body = respond(
                self.path, self.rfile.read(int(self.headers.get("Content-Length", 0)))
            )
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
