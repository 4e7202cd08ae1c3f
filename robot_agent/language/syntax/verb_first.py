"""The grammar of English and Vietnamese: a verb, and then its objects and places."""

from robot_agent.language.replies import not_understood, refused
from robot_agent.language.syntax.clauses import (
    QUESTIONS,
    Clause,
    Location,
    Utterance,
    parse_error,
    unknown_word,
)
from robot_agent.language.syntax.mentions import PREPOSITIONS, VERBS, Mention, read_mention
from robot_agent.language.words.cursor import Cursor, value
from robot_agent.language.words.nouns import is_portable

_LINKS = ("pause", "and", "or")
_CLAUSE_ENDERS = ("negation", "correction", "retract", "reason", "remark", "statement", *QUESTIONS)
"""The parts that end a clause, as a new verb does."""


def read_verb_first(cursor: Cursor) -> list[Clause]:
    """Parse an English or Vietnamese text into clauses. Raises Objection."""
    return _Reader(cursor).read()


class _Reader:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self._said = cursor, Utterance(cursor.names)

    def read(self) -> list[Clause]:
        cursor, said, negated, correcting = self._cursor, self._said, False, False
        while not cursor.done:
            links = cursor.skip("pause") | self._skip_lead()
            negated &= "pause" not in links  # "Do not fetch X and put Y away" forbids both.
            start = cursor.at
            if cursor.take("retract"):
                said.retract()
            elif cursor.take("reason"):
                self._skip_reason()
            elif self._take_correction("and" in links):
                correcting = bool(said.clauses)
            elif cursor.take("negation"):
                negated = True
                if not self._verb_ahead():
                    said.add(self._rest(Clause("bring", dropped=True)), replacing=False)
            elif self._verb_ahead():
                self._read_order(negated, correcting)
                correcting = False
            elif correcting and not cursor.done:
                said.amend(self._rest(Clause()))
                correcting = False
            elif not cursor.sees(*QUESTIONS) and cursor.sees("statement"):
                self._read_remark()
            elif not cursor.done:
                self._read_other()
            if cursor.at == start and not links:
                raise parse_error(cursor)
        if correcting:  # "Bring the cup. No, wait."
            said.clauses[-1].dropped = True
        return said.clauses

    def _skip_lead(self) -> set[str]:
        cursor, skipped = self._cursor, set[str]()
        while not cursor.sees("retract", *QUESTIONS):
            parts = (
                ("lead", "remark") if self._verb_ahead() else ("lead", "remark", "filler", "tail")
            )
            if cursor.sees("negation") or not (part := cursor.take(*parts, *_LINKS)):
                break
            skipped.add(part)
        return skipped

    def _take_correction(self, joined: bool) -> bool:
        """Consume a word such as "no", and return whether it begins a correction.

        It does not in "and no apple", nor where the same word negates the verb that follows it.
        """
        cursor, start, negation = self._cursor, self._cursor.at, self._cursor.sees("negation")
        if not cursor.take("correction"):
            return False
        bare_no = cursor.since(start) == "no" and (joined or cursor.noun)
        if bare_no or (negation and (self._verb_ahead() or not self._said.clauses)):
            cursor.at = start
            return False
        cursor.skip("pause")
        return not cursor.take("and")

    def _skip_reason(self) -> None:
        cursor = self._cursor
        while not (cursor.done or cursor.sees("pause")):
            if cursor.sees("correction", "retract", "caveat", "instead"):
                raise parse_error(cursor)
            cursor.at += 1

    def _read_remark(self) -> None:
        """Read an opening remark, as in "I dropped my phone, can you get it".

        After an order a remark might take that back, so it is rejected as unclear.
        """
        cursor, clause, start = self._cursor, Clause("name", dropped=True), self._cursor.at
        self._skip_reason()
        end, cursor.at = cursor.at, start
        while cursor.at < end:
            if (noun := cursor.noun) and (mention := read_mention(cursor)):
                clause.objects.append(mention)
            else:
                cursor.at += noun.length if noun else 1
        if self._said.clauses:
            raise not_understood("unclear", cursor.since(start))
        self._said.add(clause)

    def _verb_ahead(self) -> bool:
        """Return whether a verb is next. One like "water" is a verb only before its object."""
        cursor, start, noun = self._cursor, self._cursor.at, self._cursor.noun
        rare = noun and not cursor.sees("put", "bring", "take", "go")
        verb = cursor.take(*VERBS) and (not rare or cursor.sees("article", "pronoun", "speaker"))
        cursor.at = start
        return bool(verb)

    def _read_order(self, negated: bool, correcting: bool) -> None:
        cursor, start = self._cursor, self._cursor.at
        verb = cursor.take(*VERBS)
        clause = Clause(verb, cursor.since(start), dropped=negated)
        if verb in ("unable", "harm"):
            if not negated:
                raise refused("unable" if verb == "unable" else "dangerous", clause.text)
            raise not_understood("no_order")
        first = len(self._said.clauses)
        self._said.add(clause := self._rest(clause), correcting)
        if "instead" in clause.marks and first:
            self._said.clauses[first - 1].dropped = True

    def _read_other(self) -> None:
        """Read a question, a statement, or an object's name alone."""
        cursor, clause = self._cursor, Clause("name")
        if cursor.take("except"):  # "Instead of the cup, ..."
            clause.dropped = True
        elif question := cursor.take(*QUESTIONS):
            clause.verb = question
        elif cursor.unknown:
            raise parse_error(cursor)
        cursor.take("on", "in")
        if mention := read_mention(cursor):
            clause.objects.append(mention)
        if clause.verb == "name":
            if not mention:
                raise parse_error(cursor)
            clause.verb = cursor.take("what", "where") or "name"
            if cursor.words.head_last and clause.verb == "where":
                clause.verb = "is"
            if clause.verb == "is" or cursor.take("is") or cursor.sees("on", "in"):
                clause.verb = "is"
                if not self._read_location(clause) and not self._said.clauses:
                    self._skip_reason()  # "The apple is rotten, throw it away."
        if clause.verb in QUESTIONS:
            while not (cursor.done or cursor.sees("pause", "and")):
                cursor.at += 1
        self._said.add(clause)

    def _rest(self, clause: Clause) -> Clause:
        """Read what follows a verb. If the verb carries over to more clauses, return the last."""
        cursor = self._cursor
        while not cursor.done:
            start = cursor.at
            cursor.skip("pause")
            if (clause.objects or clause.locations) and self._read_exclusions(clause):
                continue
            cursor.at = start
            links = cursor.skip(*_LINKS)
            links |= cursor.skip("filler", *_LINKS) if links else set()
            lead = cursor.sees("lead") and not cursor.sees("to")  # "From the desk, to the shelf".
            if links and (
                self._verb_ahead() or lead or cursor.sees(*_CLAUSE_ENDERS) or cursor.done
            ):
                if cursor.done and links <= {"and", "or"} and not self._tail(start):
                    raise parse_error(cursor)
                cursor.at = start
                break
            if self._read_mark(clause) or self._read_location(clause) or cursor.take("filler"):
                continue
            ends = cursor.sees(*_CLAUSE_ENDERS) or (
                self._verb_ahead() and not self._noun_wanted(clause)
            )
            if ends or not (after := self._read_object(clause, links)):
                cursor.at = start
                break
            clause = after
        return clause

    def _tail(self, start: int) -> bool:
        end, self._cursor.at = self._cursor.at, start
        tail, self._cursor.at = bool(self._cursor.sees("tail")), end
        return tail

    def _noun_wanted(self, clause: Clause) -> bool:
        """Return whether the object comes next, as in "put clean towel": "clean" is no verb."""
        cursor = self._cursor
        return not clause.objects and bool(cursor.noun or cursor.sees("descriptor", "article"))

    def _read_mark(self, clause: Clause) -> bool:
        cursor = self._cursor
        if clause.verb == "turn" and (particle := cursor.take("particle")):
            clause.verb += f".{value(particle)}"
        elif cursor.sees(*PREPOSITIONS) or not (mark := cursor.take("away", "back", "instead")):
            return False
        else:
            clause.marks.add(mark)
        return True

    def _read_location(self, clause: Clause) -> bool:
        cursor, start = self._cursor, self._cursor.at
        tail, two, idle = (cursor.sees(part) for part in ("tail", "between", "filler"))
        if idle and not clause.having("to", "on", "in"):  # "Hand over the cup".
            return False
        if cursor.sees("article") and not (clause.objects or clause.verb in ("go", "come")):
            return False  # Without its diacritics, the classifier "quả" is a preposition.
        if role := cursor.take(*PREPOSITIONS):
            cursor.skip("pause")
            if not (cursor.sees("filler") and tail) and (mention := read_mention(cursor)):
                if two and not (cursor.take("and") and read_mention(cursor)):
                    raise parse_error(cursor)
                clause.locations.append(Location(role, mention, cursor.since(start)))
            elif role == "in" and cursor.done and clause.objects and cursor.words.head_last:
                clause.locations.append(Location(role, Mention("pronoun", cursor.since(start))))
            elif not idle and not (tail or (role == "from" and clause.verb == "wipe")):
                raise parse_error(cursor)
        return bool(role or (not self._verb_ahead() and cursor.take("tail")))

    def _read_exclusions(self, clause: Clause) -> bool:
        cursor, start, excluded = self._cursor, self._cursor.at, list[Mention]()
        while cursor.take("and", "or") if excluded else cursor.take("except"):
            cursor.take(*PREPOSITIONS)
            if (
                self._verb_ahead()
                or cursor.sees(*_CLAUSE_ENDERS)
                or not (mention := read_mention(cursor))
            ):
                break
            if not (mention.head or all(is_portable(w, cursor.words) for w in mention.unknown)):
                raise unknown_word(cursor.names, mention.unknown[0])
            excluded.append(mention)
            start = cursor.at
        cursor.at = start
        for mention in excluded:
            self._said.exclude(clause, mention)
        return bool(excluded)

    def _read_object(self, clause: Clause, links: set[str]) -> Clause | None:
        cursor, start = self._cursor, self._cursor.at
        if not (mention := read_mention(cursor)) or (clause.objects and cursor.sees("is")):
            return None
        if "or" in links and (clause.objects or clause.locations):
            by_object = clause.objects and (self._said.is_object(mention) or not clause.locations)
            (clause.objects[-1] if by_object else clause.locations[-1].mention).alternatives.append(
                mention
            )
        elif self._said.is_person(mention):
            clause.locations.append(Location("", mention))
        elif clause.objects and not links:
            cursor.at = start
            raise parse_error(cursor)
        elif clause.objects and clause.having("from", "to", "on", "in"):
            # "Put the cup on the tray and the apple on the table": the verb carries over.
            self._said.add(clause)
            recipients, marks = clause.having("", "for"), {*clause.marks}
            return Clause(clause.verb, clause.text, [mention], recipients, marks, clause.dropped)
        else:
            clause.objects.append(mention)
        return clause
