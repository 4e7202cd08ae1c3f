"""The errands that do not wait for an emergency to end: the phone, and a rescue medicine."""

from kcare_core.codes import Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.site import Site
from kcare_core.home.medicine import owners
from robot_agent.language.alarms import HEARD_LENGTH, is_negated
from robot_agent.language.clauses import clauses
from robot_agent.language.goals import understand
from robot_agent.language.grounding import SPEAKER
from robot_agent.language.knowledge import Knowledge
from robot_agent.language.words.names import Names
from robot_agent.language.words.text import Unit, join_units, plain
from robot_agent.language.words.vocabulary import detect

MAX_CLAUSES, MAX_UNITS = 12, 14
_BRING = {"en": "bring me {}", "ko": "{} 가져다줘", "vi": "mang {} cho tôi"}


def urgent_errand(site: Site, text: str, medicine: bool = True) -> Atom | None:
    """Return the goal that some clause asks for. A rescue medicine comes before the phone."""
    text = text[:HEARD_LENGTH]
    names = Names(site, detect(text))
    parts = clauses(text, names.words)[:MAX_CLAUSES]
    # A verb begins a clause, so the "don't" that it belongs to may be all of the one before.
    denied = [bool(part) and len(part) < 3 and is_negated(plain(part)) for part in ([], *parts)]
    found = [_fetch_in(part, names) for part, no in zip(parts, denied, strict=False) if not no]
    rescues = (name for name in found if medicine and site.item(name).rescue)
    phones = (name for name in found if name in ("phone", *names.of_kind("phone")))
    if not (name := next(rescues, "") or next(phones, "")):
        return None
    people = owners(site, name)
    person = next((each for each in people if len(people) == 1 or each.casefold() == SPEAKER), "")
    return ("delivered", name, person) if person else None


def _fetch_in(clause: list[Unit], names: Names) -> str:
    """Return the name of the object that a clause asks for, or "".

    The request may be the object's name alone, and with no commas it may be only the clause's end.
    """
    for start in range(max(len(clause) - MAX_UNITS, 0), len(clause)):
        said, with_last = join_units(clause[start:]), plain(clause[max(start - 1, 0) :])
        if not (clause[start].glued or is_negated(with_last)):
            for request in (said, *[_BRING[names.words.language].format(said)] * (not start)):
                if name := _fetched(request, names):
                    return name
    return ""


def _fetched(request: str, names: Names) -> str:
    try:
        goals = understand(request, names, Knowledge(), ()).goals
    except Failure:
        return ""
    return goals[0][1] if len(goals) == 1 and goals[0][0] in ("delivered", "holding") else ""
