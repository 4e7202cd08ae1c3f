"""What a noun may mean in one site."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from kcare_core.config.site import Site, rgb
from kcare_core.home.rooms import room_names
from kcare_core.home.unlisted import MINE
from kcare_core.text.colors import color_name
from kcare_core.text.names import LANGUAGES
from robot_agent.language.words.text import HANGUL, key, singulars, strip_diacritics
from robot_agent.language.words.vocabulary import Vocabulary, thing_by_word, things, vocabulary

_OWN, _ALIAS, _SAME, _KIND, _NEAR, _LIKE = range(6)
"""The ways in which a noun can name a site entry, best first. A better match hides the worse."""


@dataclass(frozen=True)
class Meaning:
    """The site entries that a noun may refer to."""

    names: tuple[str, ...] = ()
    sure: bool = True
    """False if the entries only resemble what was named."""


class Names:
    """An index from one language's nouns to a site's objects, places, people and rooms."""

    def __init__(self, site: Site, words: Vocabulary) -> None:
        self.site, self.words = site, words
        self._things = thing_by_word("en") | thing_by_word(words.language, words.plain)
        self._by_word = defaultdict[str, list[tuple[int, str]]](list)
        self._by_thing = defaultdict[str, list[tuple[int, str]]](list)
        self._rooms = {words.key(room): _room(room) for room in room_names(site)}
        for name, entry in site.entries():
            self._add(name, entry.aliases, getattr(entry, "tags", ()))

    def _add(self, name: str, aliases: Iterable[str], tags: Iterable[str]) -> None:
        core, parts = _core(name), name.split()
        for way, texts in ((_OWN, [name]), (_ALIAS, aliases), (_KIND, [*tags, core])):
            for text in texts:
                self._by_word[self.words.key(text)].append((way, name))
                if thing := _thing(text):
                    self._by_thing[thing].append((max(way, _SAME), name))
                    for wider in _wider(thing):
                        self._by_thing[wider].append((_KIND, name))
        for word in itertools.filterfalse(_qualifies, (parts[0], parts[-1])):
            self._by_word[self.words.key(word)].append((_LIKE, name))
            self._by_thing[_thing(word)].append((_LIKE, name))

    def add_noun(self, word: str) -> None:
        """Treat a word from now on as a noun that names nothing in the site."""
        self._by_word.setdefault(self.words.key(word), [])

    def noun(self, word: str) -> str:
        """Return the known noun for a phrase's key: the key itself, its singular, or ""."""
        known = (self._by_word, self._things, self._rooms)
        return next((form for form in singulars(word) if any(form in each for each in known)), "")

    def meaning(self, noun: str, among: Collection[str]) -> Meaning:
        """Return the entries of `among` that a noun's key matches best."""
        thing = self.thing(noun)
        ways = [*self._by_word.get(noun, ()), *(self._by_thing.get(thing, ()) if thing else ())]
        for far, others in (
            ((_NEAR, things()[thing].near), (_LIKE, things()[thing].like)) if thing else ()
        ):
            kin = (each for other in others for each in self._by_thing.get(other, ()))
            ways += [(far, name) for way, name in kin if way == _SAME or way < far == _LIKE]
        ways = [(way, name) for way, name in ways if name in among]
        nearest = min((way for way, _ in ways), default=_LIKE)
        # "Towel" is one's name, but a hand towel is a towel too.
        narrower = (n for way, n in ways if way == _KIND and key(n).endswith(key(thing or noun)))
        names = [name for way, name in ways if way == nearest]
        names += (name for name in narrower if name in self.site.objects)
        return Meaning(tuple(dict.fromkeys(names)), nearest < _LIKE)

    def thing(self, noun: str) -> str:
        """Return a noun's English name in `things.yaml`, or ""."""
        return self._things.get(noun, "")

    def of_kind(self, thing: str) -> list[str]:
        """Return the site entries whose name or alias is a word for this common thing."""
        return list(dict.fromkeys(n for way, n in self._by_thing.get(thing, ()) if way == _SAME))

    def room(self, noun: str) -> str:
        """Return the canonical name of the room that a noun names, or "" for any other noun."""
        thing = self.thing(noun)
        return self._rooms.get(noun) or (thing if thing and things()[thing].room else "")

    def own_room(self, room: str) -> str:
        """Return the site's own name for a room's canonical name, or "" if it has no such room."""
        return next((name for name in room_names(self.site) if _room(name) == room), "")

    def room_of(self, name: str) -> str:
        entry = self.site.places.get(name) or self.site.people.get(name)
        return _room(entry.room) if entry and entry.room else ""

    def color(self, name: str) -> str:
        """Return an object's colour from its name or its appearance, or ""."""
        item = self.site.objects.get(name)
        seen = color_name(rgb(item.appearance.color)) if item and item.appearance else ""
        return _color(name) or seen

    def spoken(self, name: str) -> str:
        """Return what an entry or a room is called in this language, or else its own name."""
        language, site = self.words.language, self.site
        entry = site.objects.get(name) or site.places.get(name) or site.people.get(name)
        if language == "en":
            return name
        name = name if entry else name.removeprefix(MINE)
        texts = (name, *(entry.aliases if entry else ()))
        if native := [text for text in texts if _language(text) == language]:
            return native[0]
        for text in (*texts, _core(name)):
            if (thing := _thing(text)) and (nouns := things()[thing].words[language]):
                if text in texts:
                    return nouns[0]
                if colors := self.words.phrases.get(f"color.{_color(name)}"):
                    return self.words.colored.format(color=colors[0], noun=nouns[0])
        return name


def _language(text: str) -> str:
    return "ko" if HANGUL.search(text) else "en" if strip_diacritics(text) == text else "vi"


def _thing(text: str) -> str:
    word = key(text)
    return next(filter(None, (thing_by_word(code).get(word) for code in LANGUAGES)), "")


def _room(text: str) -> str:
    return _thing(text) or text.casefold()


def _wider(thing: str) -> list[str]:
    return [each for wider in things()[thing].wider for each in (wider, *_wider(wider))]


def _parts(word: str) -> list[str]:
    return [part for code in LANGUAGES for part in vocabulary(code).parts.get(key(word), ())]


def _color(name: str) -> str:
    parts = (part for word in name.split() for part in _parts(word))
    return next((part.removeprefix("color.") for part in parts if part.startswith("color.")), "")


def _core(name: str) -> str:
    """Return a name without its colour and other adjectives: "bottle" for "red bottle"."""
    return " ".join(w for w in name.split() if not _qualifies(w, ("color.", "descriptor"))) or name


def _qualifies(word: str, kinds: tuple[str, ...] = ("color.", "descriptor", "part")) -> bool:
    return any(part.startswith(kinds) for part in _parts(word))
