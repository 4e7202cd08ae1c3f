"""Migrating alerts and doses from the agent's memory to the files in which they are now kept."""

import contextlib
import logging
import sqlite3
import uuid

from kcare_alerts.journal import read_journal
from kcare_core import storage
from kcare_core.comms import messages as m
from kcare_core.storage.timestamp import Timestamp
from kcare_skills.medicine.ledger import Ledger, LedgerEntry

logger = logging.getLogger(__name__)


def move_out_of_memory(scope: str) -> None:
    """Migrate a real robot's alerts and hand-overs, before its nodes read their files.

    If it fails, the next start continues the migration.
    """
    if not (file := storage.memory_file(scope, simulated=False)).exists():
        return
    try:
        with contextlib.closing(sqlite3.connect(file)) as memory, memory:
            _copy_hand_overs(memory, scope)
            _move_alerts(memory, scope)
    except (OSError, sqlite3.Error) as error:
        logger.error("%s: its alerts and hand-overs were not taken over: %s", file, error)


def _copy_hand_overs(memory: sqlite3.Connection, scope: str) -> None:
    if not (file := storage.ledger_file(scope, simulated=False)).exists():
        rows = memory.execute("SELECT name, person, max(stamp) FROM handovers GROUP BY name")
        Ledger(file).add(
            *(
                LedgerEntry(event="given", name=name, to=person, at=Timestamp(stamp, "", 0.0, True))
                for name, person, stamp in rows
            )
        )


def _move_alerts(memory: sqlite3.Connection, scope: str) -> None:
    rows = memory.execute("SELECT id, stamp, text, acknowledged FROM alerts ORDER BY id").fetchall()
    if not rows:
        return
    journal = read_journal(file := storage.alerts_file(scope, simulated=False))
    known = {(record.stamp, record.text) for record in journal.records}
    for number, stamp, text, acknowledged in rows:
        if (stamp, text) not in known:
            journal.last_id = max(journal.last_id, number - 1)
            journal.add(uuid.uuid4().hex, stamp, text, m.HELP).acknowledged = acknowledged
    journal.save(file)
    memory.execute("DELETE FROM alerts")
