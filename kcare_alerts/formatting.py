"""The text of an alert: the message sent to a recipient, and the status that the robot speaks."""

from datetime import datetime
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

import yaml

from kcare_alerts.journal import AlertRecord
from kcare_alerts.recipients import Recipient
from kcare_core.comms import messages as m

TITLES = {
    m.HELP: "a call for help",
    m.SELF_HARM: "a call for help",
    m.INCIDENT: "please come and look",
    m.NOTICE: "a carer is needed",
    m.TEST: "a test of the alerts",
}
WITHHELD = "This may be about self-harm. No medicine is brought until `kcare medicine resume`."


def message(
    record: AlertRecord, recipient: Recipient, robot: str, zone: str | None, link: str, inbox: bool
) -> tuple[str, str]:
    """Return an alert's title and body for a recipient. `link` is the dashboard's URL, if any."""
    token, title = record.token(recipient.digest), f"{robot}: {TITLES[record.kind]}"
    when = datetime.fromtimestamp(record.stamp).astimezone(ZoneInfo(zone) if zone else None)
    by_mail = inbox and recipient.address.startswith("mailto")
    ways = [
        *[f"reply: ack {record.id}"] * (recipient.chat or by_mail),
        *[f"open {link}/static/acknowledge.html#{token}"] * bool(link),
        f"on the robot, run: kcare acknowledge {record.id}",
    ]
    lines = [
        record.text,
        "",
        *[WITHHELD] * (record.kind == m.SELF_HARM),
        f"This is alert {record.id}, of {when:%d %B, %H:%M %Z}. To say that you will see to it,",
        *(f"- {way}" for way in ways[: len(ways) - (record.kind == m.TEST)]),
    ]
    return f"{title} [{token}]" if by_mail else title, "\n".join(lines)


def status(record: AlertRecord, anyone: bool) -> str:
    """Return a sentence that says who has been told of an alert, or who has answered it.

    `anyone` is whether any recipient is set up.
    """
    words = _words().get(record.language) or _words()["en"]
    if record.acknowledged is not None:
        return words["answered"].format(names=record.by) if record.by else words["closed"]
    if record.told:
        return words["told"].format(names=", ".join(n or words["unnamed"] for n in record.told))
    return words["trying" if anyone else "nobody"]


@cache
def _words() -> dict[str, dict[str, str]]:
    return dict(yaml.safe_load((resources.files(__package__) / "words.yaml").read_bytes()))
