"""The argparse types of the command line's values."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

MAX_FILE_LENGTH = 100_000
"""How many characters of a file are read.

It is more than a program may have, so that a longer program is refused and not cut.
"""


def url(text: str) -> str:
    """Return an HTTP or HTTPS URL, and refuse one that holds credentials."""
    if not re.fullmatch(r"https?://[^\s@]+", text.strip()):
        raise argparse.ArgumentTypeError(
            "expected http(s)://HOST/PATH; a key goes in KCARE_LLM_KEY"
        )
    return text.strip()


def between(lowest: float, highest: float) -> Callable[[str], float]:
    """Return an argparse type for a float from `lowest` to `highest`."""

    def number(text: str) -> float:
        if not lowest <= float(text) <= highest:
            raise argparse.ArgumentTypeError(f"expected {lowest:g} to {highest:g}; got {text}")
        return float(text)

    return number


def text_of(path: str) -> str:
    """Return a file's text, or a space if the file is empty."""
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            return file.read(MAX_FILE_LENGTH) or " "
    except (OSError, UnicodeError) as error:
        raise argparse.ArgumentTypeError(f"{path}: {error}") from None


def integer_between(lowest: int, highest: int) -> Callable[[str], int]:
    """Return an argparse type for an integer from `lowest` to `highest`."""

    def number(text: str) -> int:
        if not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"expected {lowest} to {highest}; got {text}")
        return int(text)

    return number
