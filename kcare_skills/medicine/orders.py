"""A carer's orders about medicines. Each but `list` is recorded, with the carer's name."""

from datetime import datetime

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.text.names import choices, fold
from kcare_skills.medicine.dispensary import Dispensary
from kcare_skills.medicine.doses import ALLOWED_S
from kcare_skills.medicine.ledger import LedgerEntry

VERBS = ("list", "allow", "given", "resume")
MAX_TEXT, SHOWN = 500, 15
_ON_THE_WAY = ("gripped", "taken", "offered", "elapsed")


def execute_order(dispensary: Dispensary, order: m.MedicineOrder) -> m.Outcome:
    """Carry out a carer's order. Raises Failure if it is invalid or cannot be recorded."""
    verb, by, reason = fold(order.verb), order.by.strip(), order.reason.strip()
    if verb not in VERBS:
        problem = f"unknown verb '{verb[:40]}'; valid choices: {choices(VERBS)}"
        raise Failure(Code.BAD_INPUT, problem)
    if verb == "list":
        return m.Outcome(message=_listing(dispensary))
    if not by or (verb == "allow" and not reason) or max(len(by), len(reason)) > MAX_TEXT:
        wanted = f"the carer's name{' and a reason' * (verb == 'allow')}"
        raise Failure(Code.BAD_INPUT, f"the record needs {wanted}, of up to {MAX_TEXT} characters")
    if verb == "resume":
        dispensary.record_before("resumed", "", by=by, reason=reason)
        return m.Outcome(message="Medicines are brought again when they are due.")
    names = {fold(name): name for name in dispensary.histories}
    if not (name := names.get(fold(order.name))):
        valid = f"valid choices: {choices(names.values()) or 'none'}"
        raise Failure(Code.BAD_INPUT, f"unknown medicine '{order.name[:80]}'; {valid}")
    dispensary.record_before("allowed" if verb == "allow" else "given", name, by=by, reason=reason)
    if verb == "allow":
        within = f"in the next {ALLOWED_S / 60:g} minutes"
        return m.Outcome(message=f"One dose of the {name} may be brought {within}.")
    return m.Outcome(message=f"The {name} counts as given now.")


def _listing(dispensary: Dispensary) -> str:
    standing = [f"{n}: {dispensary.objection(n) or 'may be brought'}" for n in dispensary.histories]
    entries = [each for each in dispensary.ledger.entries if each.event not in _ON_THE_WAY]
    return "\n".join(
        [*(standing or ["The site lists no medicine."]), *map(_line, entries[-SHOWN:])]
    )


def _line(entry: LedgerEntry) -> str:
    when = f"{datetime.fromtimestamp(max(entry.at.date, 0)).astimezone():%Y-%m-%d %H:%M}"
    parts = [f"  {when}", entry.name or "all", entry.event, entry.to and f"to {entry.to}"]
    parts += [entry.by and f"by {entry.by!r}", entry.reason and repr(entry.reason)]
    return " ".join(filter(None, parts))
