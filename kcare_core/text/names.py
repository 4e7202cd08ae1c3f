"""How the names that people type are compared."""

import unicodedata
from collections.abc import Iterable

LANGUAGES = ("en", "ko", "vi")


def fold(text: str) -> str:
    """The form in which names are compared: one Unicode form, no case, single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def unicode(text: str) -> str:
    """With `?` for what is no character, such as a byte of a command line that was not UTF-8."""
    return text.encode(errors="replace").decode()


def choices(names: Iterable[str]) -> str:
    """The valid choices, for the end of an error message."""
    return ", ".join(names) or "(none)"
