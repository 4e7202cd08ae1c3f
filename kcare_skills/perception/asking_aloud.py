"""Having the agent ask the person before the robot, and waiting for their answer."""

from typing import TYPE_CHECKING

from kcare_core.comms.messages import ANSWER_S
from kcare_core.tasks import Event, emit, until

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

LETTERS_PER_S = 10.0
"""A slow speaking rate, by which the wait is longer for a long message."""


async def answer_to(body: "Body", event: Event, subject: str, times: int) -> str | None:
    """Ask up to `times` times. Return what the answer adds to a plain yes, or None for silence."""
    body.answers = answers = list[str]()
    try:
        for _ in range(times):
            emit(event, subject)
            if await until(lambda: bool(answers), ANSWER_S + len(subject) / LETTERS_PER_S):
                return answers[0]
    finally:
        body.answers = None
    return None
