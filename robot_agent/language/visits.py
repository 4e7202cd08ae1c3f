"""Requests to remind a person, pass them a message or check on them. Their words are not parsed."""

import re
from functools import cache
from typing import Any

from kcare_core.comms.messages import Atom
from kcare_core.declaration import MAX_SAID, free_text
from robot_agent.language.answers import Answers
from robot_agent.language.grounding import Grounder
from robot_agent.language.replies import refused
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import Vocabulary, detect, read_data

FORMS = ("remind_that", "remind_about", "remind", "message", "check")
_SOMEONE, _SPEAKER = "*someone", "*speaker"


def read_visit(request: str, names: Names, grounder: Grounder, answers: Answers) -> Atom | None:
    """Return the goal of such a request, or None for any other. Raises Objection or NoAnswer."""
    words, people = names.words, _people(names)
    if not (found := _match(request, words, _any_of(people))):
        return None
    (form, match), own = found, _data()[words.language]["own"]
    meant = people.get((match["who"] or "").lower(), _SPEAKER)
    person = _person(meant, names, grounder, answers)
    if form == "check":
        return "well", person
    if _is_for_later(form, match, words):
        raise refused("for_later")
    if (what := match["what"]) != free_text(what):
        raise refused("signs")
    if meant == _SPEAKER and own:  # "Take my pills" is said back as "take your pills".
        pattern, what = rf"\b({'|'.join(own)})\b(?!')", what.replace("\u2019", "'")
        what = re.sub(pattern, lambda word: own[word[1].lower()], what, flags=re.IGNORECASE)
    if len(said := words.replies[form].format(text=what)) > MAX_SAID:
        raise refused("too_long", MAX_SAID)
    return "heard", person, said


def passes_words_on(request: str, names: Names) -> bool:
    """Return whether a request is a reminder or a message, whose words are not for the robot."""
    found = _match(request, names.words, _any_of(_people(names)))
    return bool(found and found[0] != "check")


def visits_another(request: str, names: Names) -> bool:
    """Return whether a request sends the robot to someone other than the speaker."""
    found = _match(request, names.words, _any_of(people := _people(names)))
    return bool(found and people.get((found[1]["who"] or "").lower(), _SPEAKER) != _SPEAKER)


def _any_of(people: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(people, key=len, reverse=True)))


def for_now(request: str) -> str:
    """Return a request in a form in which a time within a reminder is a part of what is said."""
    words = detect(request)
    found = _match(request, words, r"\S+(?: \S+)??")
    later = found and _is_for_later(*found, words)
    return f"{_data()[words.language]['now']} {request}" if later else request


def _match(request: str, words: Vocabulary, people: str) -> tuple[str, re.Match[str]] | None:
    """Return a request's form and its match, where `people` is the pattern of a person."""
    data, text = _data()[words.language], " ".join(request.split()).rstrip(".!? ")
    before = f"(?P<now>{data['now']},? )?{data['before']}"
    for form, pattern in ((name, each) for name in FORMS for each in data.get(name, ())):
        whole = words.spelled(before + pattern + data["after"])
        whole = whole.replace("{who}", f"(?:the |my )?(?P<who>{people})")
        if match := re.fullmatch(
            whole.replace("{what}", r"(?P<what>\W*\w.*?)"), text, re.IGNORECASE
        ):
            return form, match
    return None


def _is_for_later(form: str, match: re.Match[str], words: Vocabulary) -> bool:
    if form not in ("remind", "remind_about") or match["now"]:
        return False
    return bool(
        re.search(words.spelled(_data()[words.language]["later"]), match["what"], re.IGNORECASE)
    )


def _people(names: Names) -> dict[str, str]:
    """Return what each word for a person stands for."""
    words = names.words
    people = dict.fromkeys(words.phrases["speaker"], _SPEAKER)
    people |= dict.fromkeys(_data()[words.language]["someone"], _SOMEONE)
    for name, person in names.site.people.items():
        people |= dict.fromkeys((name, names.spoken(name), *person.aliases), name)
    return {words.spelled(k).lower(): v for k, v in people.items()}


def _person(meant: str, names: Names, grounder: Grounder, answers: Answers) -> str:
    people = [*names.site.people]
    if meant == _SOMEONE and len(people) > 1:
        return answers.ask("whom", people, people)[0]
    return meant if meant in people else grounder.speaker()


@cache
def _data() -> dict[str, Any]:
    return dict(read_data("visits"))
