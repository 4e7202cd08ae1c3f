"""Sending the summary of a day. It is sent once, and is no alert, so nobody has to answer."""

import asyncio
from collections.abc import Sequence

from kcare_alerts.delivery import SEND_S
from kcare_alerts.journal import AlertRecord
from kcare_alerts.recipients import Directory, Recipient
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms.messages import HELP, SELF_HARM, TEST
from kcare_core.config.site import load_site
from kcare_core.tasks import in_time
from kcare_core.text.names import choices, fold

DAY_S = 86_400.0


def alerts_line(records: Sequence[AlertRecord], now: float) -> str:
    """Return a sentence that counts the alerts of the day before a date, which leave no trace."""
    kinds = [each.kind for each in records if now - each.stamp < DAY_S and each.kind != TEST]
    calls = kinds.count(HELP) + kinds.count(SELF_HARM)
    return f"Calls for help: {calls}. Other alerts: {len(kinds) - calls}."


def allowed_recipients(directory: Directory, site_file: str) -> list[Recipient]:
    """Return the addresses of those whom the site now allows. Raises Failure if one has none."""
    try:
        people = load_site(site_file).privacy.summary_to
    except ConfigError as error:
        raise Failure(Code.PRECONDITION, str(error)) from None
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
