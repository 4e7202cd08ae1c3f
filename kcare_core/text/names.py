"""How the names that people type are compared."""

import unicodedata
from collections.abc import Iterable

LANGUAGES = ("en", "ko", "vi")


def fold(text: str) -> str:
    """Return the form in which names are compared: one Unicode form, no case, single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def unicode(text: str) -> str:
    """Return text with `?` for each invalid character, such as a non-UTF-8 command line byte."""
    return text.encode(errors="replace").decode()


def choices(names: Iterable[str]) -> str:
    """Return the valid choices as text for the end of an error message."""
    return ", ".join(names) or "(none)"
