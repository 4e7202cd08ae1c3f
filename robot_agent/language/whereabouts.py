"""Reading "I'm in the bedroom", alone or at one end of a request."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from kcare_core.home.hazards import is_seat
from robot_agent.language.grounding import speakers
from robot_agent.language.visits import passes_words_on, visits_another
from robot_agent.language.words.names import Names
from robot_agent.language.words.text import key
from robot_agent.language.words.vocabulary import read_data, thing_by_word

LONGEST_NAME = 3
"""The most words in the name of a room or a seat."""


class Stated(NamedTuple):
    person: str
    place: str
    """A room, a bed or a seat of the site."""
    rest: str
    """The request without the statement."""


def read_whereabouts(text: str, names: Names) -> Stated | None:
    """Return where a text says that a person is, or None if it says no such thing for sure."""
    for match in _matches(" ".join(text.replace("\u2019", "'").split()), names):
        said = match.groupdict()
        person, place = _person(said["who"], names), _place(said["where"], names)
        rest, doubt = said.get("rest") or "", _data()[names.words.language]["doubt"]
        carer = not said["who"] and visits_another(rest, names)
        if person and place and not (carer or _has(doubt, rest, names)):
            return Stated(person, place, rest)
    return None


def _matches(text: str, names: Names) -> Iterator[re.Match[str]]:
    data, spelled = _data()[names.words.language], names.words.spelled
    people = "|".join(map(re.escape, _people(names)))
    subject = spelled(f"(?:{data['own']}|{data['other']})").replace("{who}", f"(?P<who>{people})")
    before, after, rest = spelled(data["before"]), spelled(data["after"]), r"(?P<rest>\w.*?)"
    for words in range(LONGEST_NAME, 0, -1):
        where = rf"(?P<where>\w+(?: \w+){{{words - 1}}})"
        said = spelled(data["statement"]).replace("{subject}", subject).replace("{where}", where)
        alone, first, last = (
            re.fullmatch(whole, text, re.IGNORECASE)
            for whole in (f"{said}[.!]*", f"{said}{after}{rest}", f"{rest}{before}{said}[.!]*")
        )
        if alone:
            yield alone
        if first and not _goes_on(text[first.end("where") :], names):
            yield first
        if last and not (
            _has(data["condition"], last["rest"], names) or passes_words_on(text, names)
        ):
            yield last


def _has(pattern: str, text: str, names: Names) -> bool:
    return bool(re.search(names.words.spelled(pattern), text, re.IGNORECASE))


def _goes_on(after: str, names: Names) -> bool:
    """Return whether the text after a name goes on with it, as in "the kitchen floor"."""
    noun = (word := re.match(r" (\w+)", after)) and names.noun(names.words.key(word[1]))
    return bool(noun and names.meaning(noun, names.site.locations).names)


def _people(names: Names) -> dict[str, str]:
    """Return the person for each word. A pronoun stands for someone only if they live alone."""
    site, spelled = names.site, names.words.spelled
    only = next(iter(site.people)) if len(site.people) == 1 else ""
    people = dict.fromkeys(_data()[names.words.language]["someone"], only)
    for name, person in site.people.items():
        people |= dict.fromkeys((name, names.spoken(name), *person.aliases), name)
    return {spelled(word).lower(): name for word, name in people.items()}


def _person(who: str | None, names: Names) -> str:
    if who:
        return _people(names).get(who.lower(), "")
    people = speakers(names.site.people)
    return people[0] if len(people) == 1 else ""


def _place(where: str, names: Names) -> str:
    site, said = names.site, names.words.key(where)
    noun = names.noun(said) or said
    if room := names.own_room(names.room(noun)):
        return room
    seats, thing = [name for name in site.standing if is_seat(site, name)], names.thing(noun)
    named = [
        name
        for name in seats
        if names.words.key(name) == noun or (thing and thing_by_word("en").get(key(name)) == thing)
    ]
    meaning = names.meaning(noun, seats)
    named = named or [*meaning.names] * meaning.sure
    return named[0] if len(named) == 1 else ""


@cache
def _data() -> dict[str, Any]:
    return dict(read_data("whereabouts"))
