"""Finding the answer in a model's text, among its thoughts, prose and code fences."""

import contextlib
import json
import re
from typing import Any

MAX_TRIES = 20


def without_thoughts(text: str) -> str:
    """Return a model's text without its `<think>` section."""
    return text.rpartition("</think>")[2].partition("<think>")[0].strip()


def code_in(text: str) -> str:
    """Return the first fenced block of code in a text, or else the whole text."""
    fenced = re.search(r"```\w*[ \t]*\r?\n(.*?)```", text := without_thoughts(text), re.DOTALL)
    return fenced[1] if fenced else text


def object_in(text: str) -> dict[str, Any]:
    """Return the first JSON object in a text. Raises ValueError if there is none."""
    text = without_thoughts(text)
    for start in [index for index, mark in enumerate(text) if mark == "{"][:MAX_TRIES]:
        with contextlib.suppress(ValueError, RecursionError):
            return json.JSONDecoder().raw_decode(text, start)[0]
    raise ValueError("it holds no JSON object")
