"""Resolving mentions to names of objects and places. Doubt leads to a question, never a guess."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from kcare_core.home.unlisted import MINE, is_unlisted
from robot_agent.language.answers import Answers
from robot_agent.language.knowledge import Knowledge
from robot_agent.language.naming import (
    has_unknown_word,
    is_compound,
    is_container,
    name_of,
    names_a_thing,
    restricted_like,
    same_name,
)
from robot_agent.language.replies import Objection, not_understood, refused
from robot_agent.language.syntax.mentions import ALL, Mention
from robot_agent.language.words.names import Meaning, Names
from robot_agent.language.words.text import key, singulars
from robot_agent.language.words.vocabulary import things

SPEAKER = "user"
"""Who "me" is, where a site has several people."""


class Grounder:
    """Resolves the mentions of one request against the site. Its methods raise Objection."""

    def __init__(self, names: Names, known: Knowledge, answers: Answers) -> None:
        self._names, self._known, self._answers, self._site = names, known, answers, names.site
        self._locations = self._site.locations
        self.mentioned = list(known.mentioned)
        """What "it" and "them" mean."""
        self._last_place = ""

    def objects(self, mention: Mention, source: Mention | None = None) -> list[str]:
        """Return the objects that a mention means, asking if that is unclear.

        Of several candidates, `source` keeps those that are believed to be there.
        """
        everything, ask = self._site.objects, self._answers.ask
        meaning = self.object_meaning(mention)
        if self._unlisted(mention) and not mention.alternatives:
            return self._one_unlisted(mention, meaning)
        if not meaning.names:
            if (fixed := self._names.meaning(mention.head, self._locations)).sure and fixed.names:
                raise refused("immovable", name=fixed.names[0])
            raise self._unknown(mention, everything)
        names = self._without_excluded(meaning.names, mention)
        if source and (len(names) > 1 or mention.count == ALL):
            there = [name for name in names if self.is_at(name, source)]
            if not there and mention.sort == "everything":
                raise not_understood("nothing_left")
            names = there or names
        unbounded = mention.sort in ("everything", "one") and not (source or mention.colors)
        if not meaning.sure or (unbounded and not mention.excluded):
            return ask(
                "what" if mention.sort != "noun" else "confirm", names, everything, mention.text
            )
        if mention.count > len(names):
            return ask("fewer", names, everything)
        if mention.count in (ALL, len(names)) or (mention.plural and not mention.count):
            return names
        wanted, chosen = max(mention.count, 1), list[str]()
        liked = [name for name in self._known.preferred if name in names]
        if wanted == 1 and liked and mention.sort == "noun":
            return liked[:1]
        if mention.any or len(names) == 1:
            return names[:wanted]
        if wanted == 1 and len(usual := [n for n in self._usual(mention) if n in names]) == 1:
            return usual
        while len(chosen) < wanted:
            left = [name for name in names if name not in chosen]
            chosen += ask(
                "which" if mention.sort == "noun" else "what", left, everything, mention.text
            )
        return chosen

    def object_meaning(self, mention: Mention) -> Meaning:
        """Return the objects, listed or not, that a mention may mean, without asking."""
        if mention.sort == "pronoun" and self.mentioned:
            return Meaning(tuple(self.mentioned))
        single = replace(mention, alternatives=[])
        if not (name := self._unlisted(single)):
            meaning = self._maybe_unlisted(single, self.meaning(single, self._site.objects))
        elif bound := restricted_like(self._site, name):
            meaning = Meaning(tuple(bound), sure=False)
        else:
            doubted = name not in self._known.taught and has_unknown_word(single, self._names)
            meaning = Meaning((name,), not doubted)
        others = [name for each in mention.alternatives for name in self.object_meaning(each).names]
        names = tuple(dict.fromkeys((*meaning.names, *others)))
        return Meaning(names, meaning.sure and not mention.alternatives)

    def shown(self, mention: Mention) -> str:
        """Return the name to remember for "this is my X". A brand will do, as X is in view."""
        names = self._names
        name, named = MINE + name_of(mention, names), names_a_thing(mention, names)
        if places := self.places(mention):
            raise refused("immovable", name=places[0])
        if not ((named or has_unknown_word(mention, names)) and is_unlisted(self._site, name)):
            raise not_understood("no_order")
        if bound := restricted_like(self._site, name):
            raise refused("like_restricted", name=name, names=bound)
        return self._taught(name) or name

    def _one_unlisted(self, mention: Mention, meaning: Meaning) -> list[str]:
        """Resolve a mention of an unlisted object.

        Several objects cannot share a name, so a request for several gets a question.
        """
        if any(each.sort == "one" for each in mention.excluded):
            raise not_understood("unclear", mention.excluded[0].text)
        unwanted = {name for each in mention.excluded for name in self.object_meaning(each).names}
        if not (names := [name for name in meaning.names if name not in unwanted]):
            raise not_understood("nothing_left")
        if not meaning.sure:
            return self._answers.ask("confirm", names, self._site.objects, mention.text)
        if mention.count not in (0, 1):
            return self._answers.ask("only_one", names, self._site.objects)
        return names

    def _unlisted(self, mention: Mention) -> str:
        """Return the mention's own name if it means an object that the site lacks, or ""."""
        names = self._names
        if mention.sort == "one" and mention.colors and mention.like:  # "I mean the blue one".
            nouns = [word for word in mention.like.words if word.role != "color"]
            whole = replace(mention.like, colors=mention.colors, words=[*mention.words, *nouns])
            return self._unlisted(whole)
        name = name_of(mention, names)
        if mention.mine and not mention.other and (taught := self._taught(MINE + name)):
            return taught
        meaning = self.meaning(mention, self._site.objects)
        if meaning.names and (meaning.sure or not self._is_distinct(mention)):
            return ""
        if not self._is_nameable(mention):
            return ""
        return "" if self._narrows_listed(mention) else name

    def _is_nameable(self, mention: Mention) -> bool:
        free = is_unlisted(self._site, name_of(mention, self._names))
        return free and names_a_thing(mention, self._names) and not self.places(mention)

    def _is_distinct(self, mention: Mention) -> bool:
        """Whether it is a thing of its own, though some listed object is like it."""
        names, listed = self._names, self._site.objects
        if self.meaning(replace(mention, colors=set()), listed).sure:
            return True  # Each has another colour.
        if not names.meaning(mention.head, listed).names:
            return True
        return is_compound(mention, names) and names.thing(mention.head) != "medicine"

    def _narrows_listed(self, mention: Mention) -> list[str]:
        """Return the listed objects that a longer name may describe.

        A listed "jar" may well be "the cookie jar". Where the last word says little the first
        counts too, so a listed "beer" may be "the beer cans".
        """
        said = name_of(replace(mention, owner=None), self._names).split()
        plain = [word for word in mention.words if word.role != "color"]
        longer = mention.owner or len(plain) > 1 or any(" " in word.text for word in plain)
        if not (said and longer):
            return []
        names, listed = self._names, self._site.objects
        found = [name for name in listed if key(name) in singulars(said[-1])]
        if is_container(said[-1], names) or not names.noun(said[-1]):
            first = names.noun(key(said[0]))
            found += [name for name in listed if first and key(name) in (first, f"{first}s")]
        return found

    def _maybe_unlisted(self, mention: Mention, meaning: Meaning) -> Meaning:
        """Widen a doubtful meaning with the noun itself: "the glass" is the cup or a glass."""
        names = self._names
        if (meaning.names and meaning.sure) or not self._is_nameable(mention):
            return meaning
        alike = tuple(dict.fromkeys((*meaning.names, *self._narrows_listed(mention))))
        name, described = name_of(mention, names), mention.unknown or mention.nouns
        own = is_compound(mention, names) or not described
        return Meaning(
            (*alike, name) if own and not restricted_like(self._site, name) else alike, False
        )

    def _taught(self, name: str) -> str:
        return next((n for n in self._known.taught if same_name(name, n, self._names)), "")

    def place(self, mention: Mention, room: str = "", on: bool = False) -> str:
        """Return the place or person that a mention means. `room` is where it was said to be."""
        self._last_place = self._place(mention, room, on)
        return self._last_place

    def _place(self, mention: Mention, room: str, on: bool) -> str:
        names, ask = self._names, self._answers.ask
        if mention.sort == "speaker":
            return self.speaker()
        if whole := self.room(mention):
            there = [name for name in self._locations if names.room_of(name) == whole]
            places = [name for name in there if name in self._site.places]
            if not there:
                raise self._unknown(mention, self._site.places)
            return ask("where_in", places or there, self._locations, mention.text)[0]
        meaning = self.meaning(mention, self._locations, room)
        if not meaning.names:
            thing = names.meaning(mention.head, self._site.objects)
            if thing.names and thing.sure:
                raise refused("not_a_place", name=thing.names[0])
            raise self._unknown(mention, self._site.places)
        found = self._without_excluded(meaning.names, mention)
        if on and (thing_name := names.thing(mention.head)):
            found += [name for rim in things()[thing_name].rim for name in names.of_kind(rim)]
        if meaning.sure and (len(found) == 1 or mention.any):
            return found[0]
        return ask("which" if meaning.sure else "confirm", found, self._locations, mention.text)[0]

    def _usual(self, mention: Mention) -> list[str]:
        """Return the default objects for a mention such as "a towel" or "soap".

        There are none for "the towel", or for a bare name that the site lists.
        """
        names, thing = self._names, self._names.thing(mention.head)
        bare = not mention.determiner and "indefinite" in names.words.phrases
        if thing and (mention.determiner == "indefinite" or (bare and not names.of_kind(thing))):
            return [name for kind in things()[thing].any for name in names.of_kind(kind)]
        return []

    def room(self, mention: Mention) -> str:
        """Return the room that a mention names, or "" if it names a place or no room."""
        named = self._names.meaning(mention.head, self._locations)
        return "" if named.names and named.sure else self._names.room(mention.head)

    def speaker(self) -> str:
        """Return the person that "me" means, asking if that is unclear."""
        people = list(self._site.people)
        if not people:
            raise refused("no_person")
        named = speakers(people)
        return named[0] if len(named) == 1 else self._answers.ask("who", named, people)[0]

    def is_at(self, name: str, where: Mention) -> bool:
        """Return whether an object is believed to be at the place or in the room mentioned."""
        if not (place := self._known.whereabouts.get(name)):
            return False
        if room := self.room(where):
            return self._names.room_of(place) == room
        return bool({place, self._site.ground(place)} & set(self.places(where)))

    def places(self, mention: Mention) -> tuple[str, ...]:
        """Return the places and people that a mention clearly names, without asking."""
        meaning = self.meaning(mention, self._locations)
        return meaning.names if meaning.sure and mention.sort == "noun" else ()

    def meaning(self, mention: Mention, among: Collection[str], room: str = "") -> Meaning:
        """Return which of `among` a mention may mean, without asking."""
        meaning = self._of_head(mention, among)
        for noun in mention.nouns:
            meaning = self._qualified(meaning, mention, noun, among)
        if mention.owner:
            meaning = self._qualified(meaning, mention, mention.owner.head, among)
        if room:
            meaning = self._in_room(meaning, room)
        if mention.colors:
            meaning = self._colored(meaning, mention.colors)
        if mention.other:
            others = [name for name in meaning.names if name not in self.mentioned]
            meaning = _narrowed(meaning, others if len(others) < len(meaning.names) else [])
        names = [n for other in mention.alternatives for n in self.meaning(other, among).names]
        sure = meaning.sure and not (mention.unknown or mention.alternatives)
        return Meaning(tuple(dict.fromkeys((*meaning.names, *names))), sure)

    def _of_head(self, mention: Mention, among: Collection[str]) -> Meaning:
        if mention.sort == "noun":
            return self._names.meaning(mention.head, among)
        if mention.sort == "pronoun":
            meant = tuple(name for name in self.mentioned if name in among)
            if not meant and self._last_place in among:
                meant = (self._last_place,)
            return Meaning(meant) if meant else Meaning(tuple(among), sure=False)
        if mention.sort == "one" and mention.like:
            last = mention.like.head and self._names.meaning(mention.like.head, among).names
            kin = [self._names.noun(self._names.words.key(n.split()[-1])) for n in last or ()]
            alike = [name for noun in kin for name in self._names.meaning(noun, among).names]
            return Meaning(tuple(dict.fromkeys(alike)) or tuple(among))
        return Meaning(tuple(among), mention.sort in ("one", "everything"))

    def _qualified(
        self, meaning: Meaning, mention: Mention, noun: str, among: Collection[str]
    ) -> Meaning:
        """Narrow a meaning by a second noun: a room, a synonym, or what a place is a part of."""
        names = self._names
        if room := names.room(noun):
            return self._in_room(meaning, room)
        other = names.meaning(noun, among).names
        if same := [name for name in meaning.names if name in other]:
            return Meaning(tuple(same), meaning.sure)
        thing = names.thing(mention.head)
        part = mention.owner or (thing and things()[thing].built_in)
        if other and (whole := names.thing(noun)) and things()[whole].encloses:
            part = False
        if part and noun and meaning.names and set(meaning.names) <= set(self._site.places):
            return meaning
        return Meaning((*meaning.names, *other), sure=False)

    def _in_room(self, meaning: Meaning, room: str) -> Meaning:
        def room_of(name: str) -> str:
            return self._names.room_of(self._known.whereabouts.get(name, name))

        there = [name for name in meaning.names if room_of(name) == room]
        return _narrowed(meaning, there or [name for name in meaning.names if not room_of(name)])

    def _colored(self, meaning: Meaning, colors: set[str]) -> Meaning:
        color = self._names.color
        fitting = [name for name in meaning.names if color(name) in colors]
        return _narrowed(meaning, fitting or [name for name in meaning.names if not color(name)])

    def _without_excluded(self, names: Sequence[str], mention: Mention) -> list[str]:
        """Return the names without those that the mention excludes. In doubt, exclude more."""
        everything, left = dict(self._site.entries()), list(names)
        for unwanted in mention.excluded:
            meaning = self.meaning(unwanted, left if unwanted.sort == "one" else everything)
            gone = meaning.names if meaning.sure or not unwanted.colors else ()
            if unwanted.sort == "noun" and self.places(unwanted):
                gone += tuple(name for name in left if self.is_at(name, unwanted))
            left = [name for name in left if name not in gone]
        if not left:
            raise not_understood("nothing_left")
        return left

    def _unknown(self, mention: Mention, among: Collection[str]) -> Objection:
        return not_understood("unknown_thing", mention.text, names=list(among) or "-")


def _narrowed(meaning: Meaning, fitting: Sequence[str]) -> Meaning:
    """Return a meaning cut down to `fitting`, or all of it as unsure if nothing fits."""
    return Meaning(tuple(fitting), meaning.sure) if fitting else Meaning(meaning.names, False)


def speakers(people: Collection[str]) -> list[str]:
    """Return those of a site's people whom "me" may mean."""
    return [name for name in people if name.casefold() == SPEAKER] or [*people]
