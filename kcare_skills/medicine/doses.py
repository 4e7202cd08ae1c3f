"""The present state of each medicine, worked out from the ledger's entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kcare_core.storage.timestamp import Timestamp
from kcare_skills.medicine.ledger import LedgerEntry

ALLOWED_S = 3600.0
"""How long a carer's permission for one dose lasts."""
EARLIEST_DATE = 1.6e9
"""A date before this, in 2020, is from a clock that had not been set."""


@dataclass(frozen=True)
class Age:
    """The time that has passed since a ledger entry."""

    seconds: float
    """A lower bound on the age."""
    known: bool
    """Whether `seconds` is the exact age."""


def age_of(then: Timestamp, now: Timestamp) -> Age:
    """Return the time between two timestamps.

    Across a reboot, the dates count only if the clock was synchronised both times.
    """
    if then.boot == now.boot and then.uptime_s <= now.uptime_s:
        return Age(now.uptime_s - then.uptime_s, True)
    by_date = now.date - then.date
    trusted = then.synchronised and now.synchronised and then.date > EARLIEST_DATE
    if not then.boot:  # It is from the memory of an earlier release, and may be of this boot.
        known = trusted and by_date >= 0
        return Age(by_date if known else max(min(by_date, now.uptime_s), 0.0), known)
    return Age(by_date, True) if trusted and by_date >= now.uptime_s else Age(now.uptime_s, False)


@dataclass
class History:
    """The entries of one medicine that still matter."""

    dose: LedgerEntry | None = None
    """The last entry that gave a dose, or may have."""
    elapsed: bool = False
    """Whether the interval since that dose is known to have passed."""
    carried: LedgerEntry | None = None
    """The latest entry for the medicine, while the robot is carrying it."""
    source: str = ""
    allowance: LedgerEntry | None = None
    withheld: bool = False

    def read(self, entry: LedgerEntry) -> None:
        """Update the history with the ledger's next entry."""
        if entry.event in ("gripped", "taken", "offered"):
            self.carried = entry
            self.source = self.source if entry.event == "offered" else entry.to
        elif entry.event == "returned":
            self.carried = None
        elif entry.event in ("given", "lost", "unknown"):
            self.dose, self.elapsed, self.allowance = entry, False, None
            # A carer's own dose, or a gap in the ledger, leaves in the gripper what is there.
            self.carried = self.carried if entry.by or entry.event == "unknown" else None
        elif entry.event == "elapsed":
            self.elapsed = True
        elif entry.event == "allowed":
            self.allowance = entry
        else:
            self.withheld = entry.event == "withheld"
            self.allowance = None if self.withheld else self.allowance

    def allowed(self, now: Timestamp) -> bool:
        """Return whether a carer's permission for one dose is still valid."""
        age = self.allowance and age_of(self.allowance.at, now)
        return bool(age and age.known and age.seconds < ALLOWED_S)

    def wait_s(self, interval_s: float, now: Timestamp) -> float:
        """Return the longest that it can be until the next dose is due."""
        if not self.dose or self.elapsed:
            return 0.0
        return max(interval_s - age_of(self.dose.at, now).seconds, 0.0)

    def is_sure(self, now: Timestamp) -> bool:
        """Return whether the robot knows that the last dose was given, and when."""
        return bool(self.dose and self.dose.event == "given" and age_of(self.dose.at, now).known)


def histories(names: Iterable[str], entries: Iterable[LedgerEntry]) -> dict[str, History]:
    """Return the history of each named medicine, by replaying the entries."""
    found = {name: History() for name in names}
    for entry in entries:
        read_into(found, entry)
    return found


def read_into(found: dict[str, History], entry: LedgerEntry) -> None:
    """Apply an entry to its medicine's history, or to all of them if it has no name.

    An entry for a medicine that the site no longer lists is ignored.
    """
    for name in {entry.name} & found.keys() if entry.name else found:
        found[name].read(entry)


def still_needed(entries: Sequence[LedgerEntry]) -> list[LedgerEntry]:
    """Return each medicine's entries from its last dose on, and those that are for all."""
    last = {each.name: at for at, each in enumerate(entries) if each.event in ("given", "lost")}
    return [each for at, each in enumerate(entries) if at >= last.get(each.name, 0)]
