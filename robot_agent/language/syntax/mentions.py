"""Parsing of noun phrases, before anything is known of what they refer to."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from robot_agent.language.replies import refused
from robot_agent.language.words.cursor import Cursor, kind, value
from robot_agent.language.words.nouns import is_portable

ALL = -1
MAX_UNKNOWN = 3
VERBS = (
    *("bring", "put", "move", "take", "discard", "go", "come", "find"),
    *("open", "close", "wipe", "turn", "chore", "unable", "harm"),
)
PREPOSITIONS = ("from", "to", "on", "in", "for", "with", "beside")
_DETERMINERS = ("article", "indefinite", "any", "all", "number", "plural")
_MODIFIERS = ("color", "other", "descriptor", "part")
_ENDS = (*PREPOSITIONS, "and", "or", "except", "back", "away", "subject", "object", "filler")

Sort = Literal["noun", "speaker", "pronoun", "one", "everything", "spot"]


class Word(NamedTuple):
    """A noun or a modifier as it was said."""

    text: str
    role: Literal["noun", "color", "descriptor", "unknown"]
    noun: str = ""
    """Its key, if it is a known noun."""


@dataclass
class Mention:
    """A noun phrase: its head noun, with its modifiers, its count and its exclusions."""

    sort: Sort = "noun"
    """The kind of phrase. `one` has no noun, as in "the red one"; `spot` is "the left"."""
    text: str = ""
    head: str = ""
    """The key of its noun, if that is a known one."""
    nouns: list[str] = field(default_factory=list)
    """The other nouns that qualify the head, as "kitchen" does "counter"."""
    owner: "Mention | None" = None
    """What follows "of"."""
    colors: set[str] = field(default_factory=set)
    count: int = 0
    """How many are wanted: a number, ALL, or 0 if none was given."""
    plural: bool = False
    any: bool = False
    determiner: str = ""
    other: bool = False
    partial: bool = False
    """Whether it has a word such as "side" or "end"."""
    unknown: list[str] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    """Its words in order, without the determiners."""
    mine: bool = False
    """Whether it came with "my"."""
    excluded: list["Mention"] = field(default_factory=list)
    alternatives: list["Mention"] = field(default_factory=list)
    like: "Mention | None" = None
    """What it corrects, which tells what "the blue one" is one of."""


def read_mention(cursor: Cursor) -> Mention | None:
    """Read a noun phrase, or return None and leave the cursor unmoved. Raises Objection."""
    start = cursor.at
    if not (mention := _standing_alone(cursor) or _noun_phrase(cursor)):
        cursor.at = start
        return None
    mention.text = mention.text or cursor.since(start)
    return mention


def _standing_alone(cursor: Cursor) -> Mention | None:
    start, article = cursor.at, cursor.sees("article")
    part = cursor.take("speaker", "everything", "pronoun")
    if not part or (article and _goes_on(cursor)):
        cursor.at = start
        return None
    if kind(part) == "pronoun":
        return Mention("pronoun", plural=bool(value(part)))
    return Mention("speaker") if part == "speaker" else Mention("everything", count=ALL)


def _goes_on(cursor: Cursor) -> bool:
    return bool(cursor.noun or cursor.sees(*_MODIFIERS, "one")) and not cursor.sees(*_ENDS)


def _noun_phrase(cursor: Cursor) -> Mention | None:
    mention, nouns, described = Mention(), list[str](), False
    start = cursor.at
    while not cursor.done and not (nouns and _ends(cursor)):
        if cursor.take("serving"):
            objects = list(cursor.names.site.objects)
            raise refused("serving", names=objects)
        if (noun := cursor.noun) and not _modifies(cursor, bool(nouns)):
            cursor.at += noun.length
            nouns.append(noun.key)
            mention.words.append(Word(cursor.typed(cursor.at - noun.length), "noun", noun.key))
            mention.plural |= noun.plural
            if _is_person(cursor, noun.key) and not noun.plural:
                break
        elif nouns:
            if _extends_noun(cursor, mention, nouns):
                _take_unknown(cursor, mention)
            elif not _take_trailing(cursor, mention):
                break
        elif _stands_for_noun(cursor):
            cursor.take("one")
            mention.sort = "one"
            break
        elif _take_determiner(cursor, mention):
            start = start if described else cursor.at
        elif _take_modifier(cursor, mention):
            described = True
            if cursor.take("of"):
                start, mention.other = cursor.at, False  # "The other side of the desk".
        elif _is_new_word(cursor, mention):
            _take_unknown(cursor, mention)
            described = True
        else:
            break
    mention.text = cursor.since(start)
    if nouns:
        mention.head, mention.nouns = nouns.pop(-1 if cursor.words.head_last else 0), nouns
    if (mention.head or mention.unknown) and cursor.take("of"):
        mention.owner = read_mention(cursor)
        return mention.owner and mention
    if not (mention.head or mention.unknown) and mention.sort == "noun":
        if not (described or mention.count or mention.any):
            return None
        other = mention.other and not mention.partial
        mention.sort = "one" if mention.colors or other or not described else "spot"
    return mention


def _is_new_word(cursor: Cursor, mention: Mention) -> bool:
    """Return whether the next word is unknown, or a verb used as a noun, as in "the iron"."""
    if cursor.words.verb_last or len(mention.unknown) >= MAX_UNKNOWN:
        return False
    begun = cursor.words.head_last and (mention.determiner or mention.unknown)
    if not (begun and cursor.sees(*VERBS) and is_portable(cursor.word, cursor.words)):
        return cursor.unknown
    cursor.at += 1
    governs = cursor.sees("article", "indefinite", "pronoun", "speaker")
    cursor.at -= 1
    return not governs


def _extends_noun(cursor: Cursor, mention: Mention, nouns: list[str]) -> bool:
    """Whether an unknown word belongs to the noun before it, as in "can opener" or "bút xóa"."""
    names = cursor.names
    if cursor.words.verb_last or len(mention.unknown) >= MAX_UNKNOWN or not cursor.unknown:
        return False
    if cursor.words.head_last:
        return is_portable(cursor.word, cursor.words)
    listed = names.meaning(nouns[0], dict(names.site.entries())).names
    return not listed and is_portable(cursor.word, cursor.words)


def _take_unknown(cursor: Cursor, mention: Mention) -> None:
    mention.unknown.append(cursor.word)
    cursor.at += 1
    mention.words.append(Word(cursor.typed(cursor.at - 1), "unknown"))


def _ends(cursor: Cursor) -> bool:
    noun, names = cursor.noun, cursor.names
    in_site = noun and names.meaning(noun.key, dict(names.site.entries())).names
    return bool(cursor.sees(*_ENDS) or (cursor.sees(*VERBS) and not in_site))


def _modifies(cursor: Cursor, after_noun: bool) -> bool:
    """Whether a word that can be a noun is none here, as "orange" is none before "cup"."""
    start = cursor.at
    if after_noun:
        return bool(cursor.sees("part") if cursor.words.head_last else cursor.sees(*_MODIFIERS))
    more = cursor.take(*_MODIFIERS, *_DETERMINERS) and (_goes_on(cursor) or cursor.sees("of"))
    cursor.at = start
    return bool(more)


def _stands_for_noun(cursor: Cursor) -> bool:
    start, determiner = cursor.at, cursor.sees(*_DETERMINERS)
    alone = cursor.take("one") and not (
        determiner and (_goes_on(cursor) or cursor.sees("article") or cursor.unknown)
    )
    cursor.at = start
    return bool(alone)


def _is_person(cursor: Cursor, noun: str) -> bool:
    return bool(cursor.names.meaning(noun, cursor.names.site.people).names)


def _take_trailing(cursor: Cursor, mention: Mention) -> bool:
    words = cursor.words
    if words.verb_last:
        return _take_determiner(cursor, mention, ("plural", "all", "number"))
    if words.head_last:
        start, part = cursor.at, cursor.take("part")
        mention.words += [Word(cursor.typed(start), "descriptor")] * bool(part)
        return bool(part)
    if cursor.sees("one"):  # A classifier, which begins the next noun.
        return False
    return _take_modifier(cursor, mention) or _take_determiner(cursor, mention, ("article", "any"))


def _take_determiner(
    cursor: Cursor, mention: Mention, parts: tuple[str, ...] = _DETERMINERS
) -> bool:
    mine, part = bool(cursor.sees("mine")), cursor.take(*parts)
    mention.mine |= mine and bool(part)
    if kind(part) == "number":
        mention.count = int(value(part))
    elif part == "all":
        mention.count = mention.count or ALL
    mention.plural |= part == "plural"
    mention.any |= part == "any"
    mention.determiner = part or mention.determiner
    return bool(part)


def _take_modifier(cursor: Cursor, mention: Mention) -> bool:
    mention.colors |= set(map(value, cursor.sees("color")))
    mention.partial |= bool(cursor.sees("part"))
    start, part = cursor.at, cursor.take(*_MODIFIERS)
    if part:
        color = kind(part) == "color"
        mention.words.append(Word(cursor.typed(start), "color" if color else "descriptor"))
    mention.other |= part == "other"
    return bool(part)
