"""Turning a request into goals."""

from collections.abc import Sequence

from robot_agent.language.alarms import danger_in
from robot_agent.language.answers import Answers
from robot_agent.language.chores import read_chore
from robot_agent.language.dropped import read_dropped
from robot_agent.language.grounding import Grounder
from robot_agent.language.knowledge import Knowledge
from robot_agent.language.reading import ClauseReader, Reading
from robot_agent.language.replies import describe_achieved, refused
from robot_agent.language.syntax.clauses import Clause
from robot_agent.language.syntax.new_nouns import read_with_new_nouns
from robot_agent.language.syntax.showing import read_showing
from robot_agent.language.syntax.verb_first import read_verb_first
from robot_agent.language.syntax.verb_last import read_verb_last
from robot_agent.language.visits import read_visit
from robot_agent.language.whereabouts import read_whereabouts
from robot_agent.language.words.cursor import Cursor
from robot_agent.language.words.names import Names
from robot_agent.language.words.spelling import correct_typos
from robot_agent.language.words.text import Unit, units

MAX_REQUEST_LENGTH = 500
MAX_GOALS = 12


def understand(
    request: str,
    names: Names,
    known: Knowledge,
    answers: Sequence[str],
    confirm: Names | None = None,
) -> Reading:
    """Parse a request into goals. Raises Objection or NoAnswer.

    `answers` are the replies to the questions that it raised before. If the words are not the
    person's own, pass `confirm`: the goals are then put to the person, in that language.
    """
    if len(request) > MAX_REQUEST_LENGTH:
        raise refused("too_long", MAX_REQUEST_LENGTH)
    if not request.strip():
        raise refused("empty")
    if stated := read_whereabouts(request, names):  # The agent tells the skills of it.
        request = stated.rest or request
    text = correct_typos(units(request), names)
    if danger := danger_in(text, names.words):
        raise refused("dangerous", danger)
    given = Answers(names, answers)
    grounder = Grounder(names, known, given)
    if goal := read_visit(request, names, grounder, given) or read_chore(request, names, grounder):
        reading = Reading([goal])
    elif dropped := read_dropped(request, names.words):
        text = correct_typos(units(dropped.request), names)
        reading = ClauseReader(names, known, given).read(_clauses(text, names))
        if not dropped.asked:
            given.ask("shall", ["yes"], (), describe_achieved(names, reading.goals))
    else:
        reading = ClauseReader(names, known, given).read(_clauses(text, names))
    if confirm:
        given.ask("shall", ["yes"], (), describe_achieved(confirm, reading.goals))
    given.finish()
    if len(reading.goals) > MAX_GOALS:
        raise refused("too_many", MAX_GOALS)
    return reading


def _clauses(text: list[Unit], names: Names) -> list[Clause]:
    if names.words.verb_last:
        return read_with_new_nouns(text, names, lambda at: read_showing(at) or read_verb_last(at))
    return read_showing(cursor := Cursor(text, names)) or read_verb_first(cursor)
