"""The sentence by which a person shows the robot a thing of theirs: "this is my mug"."""

from robot_agent.language.syntax.clauses import Clause
from robot_agent.language.syntax.mentions import read_mention
from robot_agent.language.words.cursor import Cursor


def read_showing(cursor: Cursor) -> list[Clause]:
    """Return the one clause of a text that says only "this is my X".

    For any other text, return no clause and leave the cursor at the start.
    """
    while not cursor.sees("showing") and cursor.take("filler", "pause"):
        pass
    mention = read_mention(cursor) if cursor.take("showing") else None
    cursor.skip("polite", "filler", "pause")
    if mention and mention.mine and mention.sort == "noun" and cursor.done:
        return [Clause("show", objects=[mention])]
    cursor.at = 0
    return []
