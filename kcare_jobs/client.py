"""The Python client of the job queue. It needs no running robot."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from kcare_core.codes import Code, Failure
from kcare_core.config.files import explain
from kcare_core.config.site import load_site
from kcare_core.text.names import choices, fold
from kcare_jobs.config import load_config
from kcare_jobs.model import MAX_GRAPH, MAX_LISTED, Event, Job, Name, Order, StoredJob, Text
from kcare_jobs.parsing.orders import check_routine, parse_order
from kcare_jobs.store import claims, fleet, queue
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.transaction import Transaction

POLL_S, MAX_ENDED = 0.25, 200
Listing = list
"""An alias of the built-in `list`, which the method `Jobs.list` shadows inside the class."""


class Jobs:
    """A connection to the job queue.

    Every method can raise Failure with `bad_input`, `precondition` or `store_unavailable`.
    """

    def __init__(self, store: str | None = None, *, site: str | None = None) -> None:
        """Open the store. Raises ConfigError.

        `store` is a PostgreSQL URL that overrides the one in `jobs.yaml`. Times are in the zone of
        `site`, or else of the robots' site, or else of this machine.
        """
        self._config, self._site = load_config(), load_site(site) if site else None
        self._zone = self._site and self._site.time_zone
        self._store = JobStore(store or self._config.store)
        self._terms = claims.LeaseTerms(self._config.lease_s, self._config.return_s)

    def __enter__(self) -> "Jobs":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def add(self, text: str, *, key: str | None = None, by: str = "", **options: Any) -> Job:
        """Add a job and return it once it is on disk.

        `options` are the fields of an `Order`. A second call with the same `key` returns the first
        call's job.
        """
        order, key = _valid(Order, {"text": text, **options}), key and _valid(Name, key)

        given = {"order": order.model_dump(mode="json")} if key else {}

        def earlier(transaction: Transaction) -> StoredJob | None:
            for known in transaction.where(transaction.jobs.c.key == key) if key else ():
                if known.given != given:
                    raise Failure(Code.BAD_INPUT, "key: it was used for another order")
                return known
            return None

        if known := self._store.read(earlier):  # Its time may have passed since.
            return known.public()
        fields = self._reader()(order) | {"key": key or None, "asker": by, "given": given}
        after = [*map(_id_in, order.after)]
        return self._store.write(lambda b: earlier(b) or queue.add(b, after, **fields)).public()

    def add_graph(self, orders: Mapping[str, Any], *, by: str = "") -> dict[str, Job]:
        """Add several named orders, all or none, and return their jobs by name.

        An order's `after` may refer to the others by name.
        """
        if not 0 < len(orders) <= MAX_GRAPH:
            raise Failure(Code.BAD_INPUT, f"a graph has 1 to {MAX_GRAPH} jobs")
        worded = {n: {"text": o} if isinstance(o, str) else o for n, o in orders.items()}
        valid: dict[str, Order] = _valid(dict[Name, Order], worded)
        names = {fold(name): name for name in valid}
        needs = {
            name: [names[fold(str(each))] for each in order.after if fold(str(each)) in names]
            for name, order in valid.items()
        }

        read, fields = self._reader(), {}
        for name in queue.in_order(needs):
            with _naming(name):
                fields[name] = read(valid[name]) | {"asker": by}

        def add(transaction: Transaction) -> dict[str, Job]:
            ids: dict[str, int] = {}
            for name, own in fields.items():
                with _naming(name):
                    after = [ids.get(fold(str(each))) or _id_in(each) for each in valid[name].after]
                    ids[fold(name)] = queue.add(transaction, after, **own).id
            return {name: transaction.get(ids[fold(name)]).public() for name in valid}

        return self._store.write(add)

    def list(self, *, ended: bool = False) -> Listing[Job]:
        """Return the oldest 1,000 unfinished jobs, and with `ended` the newest 200 ended ones."""
        self._catch_up()
        found = self._store.read(queue.listed, MAX_LISTED, MAX_ENDED * ended)
        return [job.public() for job in found]

    def show(self, id: int) -> Job:
        self._catch_up()
        return self._store.read(Transaction.get, id).public()

    def events(self, id: int | None = None, after: int = 0) -> Listing[Event]:
        """Return up to 1,000 events of one job or of all jobs, following the event `after`."""
        return self._store.read(Transaction.events, id, after)

    def cancel(self, id: int, *, by: str = "") -> Job:
        return self._store.write(queue.cancel, id, by).public()

    def retry(self, id: int, *, by: str = "") -> Job:
        return self._store.write(queue.retry, id, by).public()

    def answer(self, id: int, text: str, *, by: str = "") -> Job:
        return self._store.write(queue.answer, id, _valid(Text, text), by).public()

    def watch(self, id: int | None = None, *, timeout_s: float | None = None) -> Iterator[Event]:
        """Yield one job's events until it ends or asks, or without `id` all jobs' new events."""
        after, began = 0 if id else self._store.read(queue.last_event), time.monotonic()
        while True:
            self._catch_up()
            job = self._store.read(Transaction.get, id) if id else None
            while events := self.events(id, after):
                yield from events
                after = events[-1].id
            if job and (job.ended or job.waits_for == "answer"):
                return
            if timeout_s is not None and time.monotonic() - began >= timeout_s:
                return
            time.sleep(POLL_S)

    def robots(self) -> Listing[dict[str, Any]]:
        """Return the name, kind, state, detail and last-seen time of each robot of this queue."""
        self._catch_up()
        shown = ("name", "kind", "state", "detail", "seen")
        return [{n: getattr(each, n) for n in shown} for each in self._store.read(fleet.members)]

    def import_workspace(self, folder: str | Path, *, by: str = "") -> Listing[Job]:
        """Import a workspace and return the new jobs. Raises ConfigError for a malformed file."""
        from kcare_jobs.workspace.importing import import_workspace

        added = import_workspace(self._store, self._config, Path(folder).expanduser(), by)
        return [job.public() for job in added]

    def export_workspace(self, folder: str | Path) -> Listing[Path]:
        """Write the workspace files to `folder` and return their paths. Raises ConfigError."""
        from kcare_jobs.workspace.exporting import export_workspace

        self._catch_up()
        return export_workspace(self._store, self._config, Path(folder).expanduser())

    def _catch_up(self) -> None:
        """Apply lapsed leases and deadlines, so that no job seems to run on without a worker.

        A failed write is ignored, so that a store on a full disk can still be read.
        """
        with contextlib.suppress(Failure):
            self._store.write(fleet.housekeep, self._terms)

    def _reader(self) -> Callable[[Order], dict[str, Any]]:
        """Return a function that parses an order into its job's fields.

        Parsing is slow, so it happens outside the write transaction.
        """

        def facts(transaction: Transaction) -> tuple[str, float, Listing[str]]:
            imported = (row["id"] for row in transaction.rows("registry", kind="targets"))
            names = [*imported, *(each.name for each in fleet.members(transaction))]
            return self._zone or fleet.time_zone(transaction), transaction.now, names

        zone, now, names = self._store.read(facts)
        targets = {fold(name): name for name in (*names, *self._config.targets)}

        def read(order: Order) -> dict[str, Any]:
            if order.target and fold(order.target) not in targets:
                valid = f"valid choices: {choices(targets.values())}"
                raise Failure(Code.BAD_INPUT, f"target: unknown '{order.target}'; {valid}")
            fields = parse_order(order, zone, now, 60 * self._config.late_minutes)
            if fields.get("schedule") and not order.target:
                check_routine(fields["text"], order.language, self._site)
            return fields | {"target": targets[fold(order.target)] if order.target else ""}

        return read


@contextlib.contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        raise Failure(failure.code, f"{name}: {failure.message}") from None


def _id_in(given: int | str) -> int:
    if not (str(given).isascii() and str(given).isdigit()):
        raise Failure(Code.BAD_INPUT, f"after: there is no job '{given}'")
    return int(given)


def _valid(kind: Any, value: Any) -> Any:
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        raise Failure(Code.BAD_INPUT, "; ".join(map(explain, error.errors()[:3]))) from None
