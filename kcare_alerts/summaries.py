"""Sending the summary of a day. It is sent once, and is no alert, so nobody has to answer."""

import asyncio
from collections.abc import Sequence

from kcare_alerts.delivery import SEND_S
from kcare_alerts.recipients import Directory, Recipient
from kcare_core.codes import Code, Failure
from kcare_core.tasks import in_time
from kcare_core.text.names import choices, fold


def allowed_recipients(directory: Directory, people: Sequence[str]) -> list[Recipient]:
    """Return the addresses of the people whom the site allows. Raises Failure if one has none."""
    if not people:
        raise Failure(Code.REFUSED, "the site names nobody in privacy.summary_to")
    known = {fold(each.person) for each in directory.recipients if each.person}
    if unknown := [name for name in people if fold(name) not in known]:
        problem = f"privacy.summary_to: alerts.yaml has no address for {choices(unknown)}"
        raise Failure(Code.PRECONDITION, problem)
    return [each for each in directory.recipients if fold(each.person) in map(fold, people)]


async def send_summary(recipients: Sequence[Recipient], title: str, body: str) -> str:
    """Send a text, and return a sentence on who was reached. Raises Failure if anyone was not."""
    sending = (in_time(each.send(title, body), SEND_S) for each in recipients)
    errors = await asyncio.gather(*sending, return_exceptions=True)
    reached = {r.person: None for r, error in zip(recipients, errors, strict=True) if not error}
    if missed := {each.person: None for each in recipients if each.person not in reached}:
        others = f", only {choices(reached)}" * bool(reached)
        raise Failure(Code.NO_ANSWER, f"the summary did not reach {choices(missed)}{others}")
    return f"the summary was sent to {choices(reached)}"
