"""Reading "I have dropped my glasses" as a request for them from the floor."""

import re
from functools import cache
from typing import Any, NamedTuple

from robot_agent.language.words.vocabulary import Vocabulary, read_data


class Dropped(NamedTuple):
    request: str
    """The order to bring the thing, in the speaker's language."""
    asked: bool
    """Whether the speaker asked for the thing, and did not only tell of it."""


def read_dropped(text: str, words: Vocabulary) -> Dropped | None:
    """Return what a text comes to if it says that a thing has fallen, or else None."""
    data, text = _data()[words.language], " ".join(text.replace("\u2019", "'").split())
    for pattern in data["fallen"]:
        whole = words.spelled(f"{pattern}(?P<plea>[,.!]? {data['plea']})?[.!?]*")
        if said := re.fullmatch(
            whole.replace("{what}", r"(?P<what>[^,.!?]+?)"), text, re.IGNORECASE
        ):
            if re.search(words.spelled(data["elsewhere"]), said["what"], re.IGNORECASE):
                return None
            return Dropped(words.spelled(data["request"]).format(said["what"]), bool(said["plea"]))
    return None


@cache
def _data() -> dict[str, Any]:
    return dict(read_data("dropped"))
