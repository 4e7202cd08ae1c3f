"""The grammar of Korean: nouns with their particles, and then a verb with its endings."""

from robot_agent.language.replies import not_understood, refused
from robot_agent.language.syntax.clauses import QUESTIONS, Clause, Location, Utterance, parse_error
from robot_agent.language.syntax.mentions import VERBS, Mention, read_mention
from robot_agent.language.words.cursor import Cursor

_PARTICLES = ("from", "to", "on", "in", "beside")


def read_verb_last(cursor: Cursor) -> list[Clause]:
    """Parse a Korean text into clauses. Raises Objection."""
    return _Reader(cursor).read()


class _Reader:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self._said, self._clause = cursor, Utterance(cursor.names), Clause()
        self._last: Mention | None = None
        self._unwanted: list[Mention] = []
        self._correcting = self._either = False

    def read(self) -> list[Clause]:
        cursor = self._cursor
        while not cursor.done:
            if cursor.take("retract"):
                self._said.retract()
            elif cursor.take("correction"):
                self._correct()
            elif cursor.take("denial"):
                self._clause.dropped = True
            elif mark := cursor.take("back"):
                self._clause.marks.add(mark)
            elif cursor.sees(*QUESTIONS, "is", *VERBS) and not self._noun_ahead():
                self._read_verb()
            elif not cursor.take("remark", "filler", "pause", "and"):
                self._read_noun()
        self._finish()
        return self._said.clauses

    def _noun_ahead(self) -> bool:
        """Whether a syllable that could be a verb counts what follows it instead."""
        cursor, start = self._cursor, self._cursor.at
        counts = cursor.take("number") and cursor.noun
        cursor.at = start
        return bool(counts)

    def _correct(self) -> None:
        if last := self._last:
            self._remove(last)
            self._unwanted.append(last)
        else:
            self._correcting = bool(self._said.clauses) and not self._unwanted

    def _remove(self, mention: Mention) -> None:
        clause, self._last = self._clause, None
        clause.objects = [each for each in clause.objects if each is not mention]
        clause.locations = [each for each in clause.locations if each.mention is not mention]

    def _read_noun(self) -> None:
        cursor, clause, start = self._cursor, self._clause, self._cursor.at
        if not (mention := read_mention(cursor)):
            raise parse_error(cursor)
        if mention.sort == "one" and not (mention.colors or mention.other) and clause.objects:
            # A count that stands apart from its noun.
            clause.objects[-1].count = mention.count or clause.objects[-1].count
            cursor.take("object")
            return
        role = cursor.take(*_PARTICLES)
        link = cursor.take("subject", "object", "and", "or") if cursor.glued else ""
        if self._either and self._last:
            self._last.alternatives.append(mention)
            if role and self._last in clause.objects:
                clause.objects.remove(self._last)
                clause.locations.append(Location(role, self._last))
        elif role or self._said.is_person(mention):
            clause.locations.append(Location(self._role(role), mention, cursor.since(start)))
        else:
            clause.objects.append(mention)
        if not self._either:
            self._last = mention
        self._either = link == "or" or bool(cursor.take("or") if not cursor.sees("speaker") else "")
        if cursor.take("except"):
            self._remove(mention)
            self._unwanted.append(mention)
        else:
            self._hand_on_unwanted(mention)

    def _role(self, particle: str) -> str:
        """Return the role that a particle gives a place.

        After the object, "on the table" is where it goes. Before it, it may be where it is.
        """
        return "to" if particle in ("on", "in") and self._clause.objects else particle

    def _hand_on_unwanted(self, mention: Mention) -> None:
        alike = self._said.is_object(mention)
        for unwanted in [u for u in self._unwanted if self._said.is_object(u) == alike]:
            mention.excluded.append(unwanted)
            mention.like = unwanted
            self._unwanted.remove(unwanted)

    def _read_verb(self) -> None:
        cursor, clause, start = self._cursor, self._clause, self._cursor.at
        clause.verb = cursor.take(*QUESTIONS, "is", *VERBS)
        clause.text = cursor.since(start)
        while True:
            giving = cursor.sees("bring")
            if not (part := cursor.take("negation", "ending")):
                break
            clause.dropped |= part == "negation"
            if giving and clause.verb == "take":  # "Pick it up for me."
                clause.verb = "bring"
        if clause.verb in ("unable", "harm"):
            if clause.dropped:
                raise not_understood("no_order")
            raise refused("unable" if clause.verb == "unable" else "dangerous", clause.text)
        if clause.verb in QUESTIONS:
            named = [where.mention for where in clause.locations if where.mention.sort != "speaker"]
            clause.objects, clause.locations = clause.objects or named, []
        self._exclude_rest(clause)
        self._said.add(clause, self._correcting)
        self._clause, self._last, self._correcting = Clause(), None, False

    def _exclude_rest(self, clause: Clause) -> None:
        for unwanted in self._unwanted:
            self._said.exclude(clause, unwanted)
        self._unwanted.clear()

    def _finish(self) -> None:
        """Apply the words after the last verb to that clause, as a correction or an addition."""
        rest, clauses = self._clause, self._said.clauses
        if not clauses:
            if rest.objects:
                rest.verb = "name"
                self._said.add(rest)
        elif self._correcting and (rest.objects or rest.locations):
            self._said.amend(rest)
        elif self._correcting or rest.dropped:
            clauses[-1].dropped = True
        else:
            clauses[-1].objects += rest.objects
            clauses[-1].locations += rest.locations
            self._exclude_rest(clauses[-1])
