"""Clauses, and how a speaker's corrections and retractions change them."""

from dataclasses import dataclass, field

from robot_agent.language.replies import Objection, not_understood
from robot_agent.language.syntax.mentions import Mention
from robot_agent.language.words.cursor import Cursor
from robot_agent.language.words.names import Names

QUESTIONS = ("load", "position", "abilities", "taken", "what", "where", "prefer")
"""The kinds of clause that only get a spoken answer, with no motion."""


@dataclass
class Location:
    """A mention of a place or a person, with its role in a clause."""

    role: str
    """Its preposition, or "" if it has none."""
    mention: Mention
    text: str = ""


@dataclass
class Clause:
    """A verb with its objects and its locations."""

    verb: str = ""
    """A part of the vocabulary: a verb, one of QUESTIONS, or `is` for a statement."""
    text: str = ""
    objects: list[Mention] = field(default_factory=list)
    locations: list[Location] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    """The adverbs that modify the verb, such as `away` and `back`."""
    dropped: bool = False
    """Whether it was negated or taken back. It still tells what a later "it" means."""

    def having(self, *roles: str) -> list[Location]:
        """Return the locations that have any of these roles."""
        return [location for location in self.locations if location.role in roles]


class Utterance:
    """The clauses parsed so far, which later words may correct or retract."""

    def __init__(self, names: Names) -> None:
        self._names, self.clauses = names, list[Clause]()

    def add(self, clause: Clause, replacing: bool = False) -> None:
        """Append a clause, and drop the one before if this one replaces it.

        A bare "don't put it there" may be about the clause before, so it drops that too.
        """
        named = any(mention.sort != "pronoun" for mention in clause.objects)
        if self.clauses and (replacing or (clause.dropped and not named)):
            last = self.clauses[-1]
            last.dropped = True
            for mention in clause.objects if last.objects else ():
                mention.like = last.objects[-1]
        self.clauses.append(clause)

    def retract(self) -> None:
        """Mark every clause so far as taken back."""
        for clause in self.clauses:
            clause.dropped = True

    def amend(self, fragment: Clause) -> None:
        """Correct the last clause with a fragment that follows a "no" and has no verb."""
        last, given = self.clauses[-1], fragment.objects
        ends = [where for where in last.locations if where.mention.sort != "speaker"]
        if given and ends and not self.is_object(given[0]):
            ends[-1].mention = given[0]
        elif given:
            for mention in given if last.objects else ():
                mention.like = last.objects[-1]
            last.objects[-1:] = given
            sources = ("from", "on", "in") if last.verb in ("bring", "take", "find") else ("from",)
            last.locations = [where for where in last.locations if where.role not in sources]
        for new in fragment.locations:
            alike = [old for old in last.locations if (old.role == "from") == (new.role == "from")]
            if alike:
                last.locations.remove(alike[-1])
        last.locations += fragment.locations

    def exclude(self, clause: Clause, mention: Mention) -> None:
        """Exclude a mention from the clause's objects, or from its places if it names a place."""
        places = [where.mention for where in clause.locations if where.mention.sort != "speaker"]
        for each in clause.objects if self.is_object(mention) or not places else places:
            each.excluded.append(mention)

    def is_object(self, mention: Mention) -> bool:
        site = self._names.site
        others = self._names.meaning(mention.head, site.locations)
        elsewhere = (others.names and others.sure) or self._names.room(mention.head)
        return mention.sort != "speaker" and not elsewhere

    def is_person(self, mention: Mention) -> bool:
        people = self._names.meaning(mention.head, self._names.site.people)
        return mention.sort == "speaker" or bool(people.names)


def parse_error(cursor: Cursor) -> Objection:
    """Return the Objection for a position in the text where the parser cannot go on."""
    if cursor.done or not cursor.word:
        return not_understood("unfinished")
    if cursor.unknown:
        return unknown_word(cursor.names, cursor.word)
    return not_understood("unclear", cursor.word)


def unknown_word(names: Names, word: str) -> Objection:
    site = names.site
    return not_understood("unknown_word", word, names=list(site.objects), places=list(site.places))
