"""Requests that name no thing: to tidy, to follow the speaker, and to send the day's summary."""

import re
from functools import cache
from typing import Any

from kcare_core.comms.messages import DAY, HOME, Atom
from robot_agent.language.grounding import Grounder
from robot_agent.language.replies import refused
from robot_agent.language.syntax.mentions import Mention
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import read_data


def read_chore(request: str, names: Names, grounder: Grounder) -> Atom | None:
    """Return the goal of such a request, or None for any other. Raises Objection or NoAnswer."""
    words, data = names.words, _data()[names.words.language]
    text = " ".join(request.replace("\u2019", "'").split()).rstrip(".!? ")

    def match(goal: str) -> re.Match[str] | None:
        wholes = (words.spelled(data["before"] + each + data["after"]) for each in data[goal])
        patterns = (whole.replace("{what}", r"(?P<what>\w.*?)") for whole in wholes)
        return next(filter(None, (re.fullmatch(p, text, re.IGNORECASE) for p in patterns)), None)

    if match("tidied"):
        return "tidied", HOME
    if match("followed"):
        return "followed", grounder.speaker()
    if match("summarised"):
        return "summarised", DAY
    if not (said := match("cleared")):
        return None
    mention = Mention("noun", head=names.noun(words.key(said["what"])), text=said["what"])
    if not grounder.places(mention):  # The Korean and the Vietnamese verb also put a thing away.
        return None
    if names.site.kind(place := grounder.place(mention)) != "surface":
        raise refused("only_clear")
    return "cleared", place


@cache
def _data() -> dict[str, Any]:
    return dict(read_data("chores"))
