"""What may be thrown away without a question: food, its packaging, and rubbish."""

from kcare_core.config.site import Site
from kcare_core.home.unlisted import MINE
from kcare_core.text.names import LANGUAGES
from robot_agent.language.words.nouns import is_food, is_medicine
from robot_agent.language.words.text import key, singulars
from robot_agent.language.words.vocabulary import thing_by_word, vocabulary


def is_waste(site: Site, name: str) -> bool:
    """Return whether an object's name or tags show it to be waste. In doubt, it is not."""
    item = site.item(name)
    head, _, content = _in_english(name.removeprefix(MINE)).partition(" of ")
    *before, last = head.split()
    others = [word for word in (*before, *content.split()) if not _has(word, "color", "descriptor")]
    texts = (name, *item.aliases, *item.tags, *name.split())
    if any(map(is_medicine, texts)) or any(_has(word, "toy") for word in others):
        return False
    if any(is_food(tag) or _has(tag, "waste") for tag in (*item.tags, head)):
        return True
    if _has(last, "container") and others:
        return all(map(is_food, others))
    return is_food(last) or _has(last, "waste")


def _in_english(name: str) -> str:
    things = (thing_by_word(code).get(key(name)) for code in LANGUAGES if code != "en")
    return name if name.isascii() else next(filter(None, things), name)


def _has(word: str, *parts: str) -> bool:
    forms = singulars(key(word))
    found = (
        p for code in LANGUAGES for form in forms for p in vocabulary(code).parts.get(form, ())
    )
    return any(part.partition(".")[0] in parts for part in found)
