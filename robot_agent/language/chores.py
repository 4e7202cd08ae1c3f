"""Requests that name no thing: to tidy, to follow the speaker, and to send the day's summary."""

import re
from functools import cache
from typing import Any

from kcare_core.comms.messages import DAY, HOME, Atom
from robot_agent.language.grounding import Grounder
from robot_agent.language.replies import refused
from robot_agent.language.syntax.mentions import read_mention
from robot_agent.language.words.cursor import Cursor
from robot_agent.language.words.names import Names
from robot_agent.language.words.text import units
from robot_agent.language.words.vocabulary import Vocabulary, detect, read_data


def read_chore(request: str, names: Names, grounder: Grounder) -> Atom | None:
    """Return the goal of such a request, or None for any other. Raises Objection or NoAnswer."""
    if _match("tidied", request, names.words):
        return "tidied", HOME
    if _match("followed", request, names.words):
        return "followed", grounder.speaker()
    if _match("summarised", request, names.words):
        return "summarised", DAY
    if not (said := _match("cleared", request, names.words)):
        return None
    mention = read_mention(cursor := Cursor(units(said["what"]), names))
    # The Korean and the Vietnamese verb also put a thing away.
    if not (mention and cursor.done and grounder.places(mention)) or mention.excluded:
        return None
    if names.site.kind(place := grounder.place(mention)) != "surface":
        raise refused("only_clear")
    return "cleared", place


def is_set_phrase(text: str) -> bool:
    """Return whether a text is such a request in words that are all listed."""
    return any(_match(goal, text, detect(text)) for goal in ("tidied", "followed", "summarised"))


def ends_following(text: str) -> bool:
    """Return whether a text tells a robot that follows to stay where it is."""
    return bool(_match("stay", text, detect(text)))


def _match(goal: str, text: str, words: Vocabulary) -> re.Match[str] | None:
    data, text = _data()[words.language], " ".join(text.replace("\u2019", "'").split())
    wholes = (words.spelled(data["before"] + each + data["after"]) for each in data[goal])
    patterns = (whole.replace("{what}", r"(?P<what>\w.*?)") + "[.!? ]*" for whole in wholes)
    return next(filter(None, (re.fullmatch(p, text, re.IGNORECASE) for p in patterns)), None)


@cache
def _data() -> dict[str, Any]:
    return dict(read_data("chores"))
