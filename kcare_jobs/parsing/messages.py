"""Telling a job's own time from a time within the reminder or the message that it passes on."""

import re

from kcare_core.codes import Code, Failure
from kcare_jobs.parsing.times import When, split_time
from robot_agent.language.visits import for_now

_ASKS = r"(?:if|wh(?:at|ere|ich|o|en|y|ether)|how)\b"
_SAID = re.compile(
    rf"(?P<head>.*?\b(?:remind|tell|let|say to|nhắc|nói|báo|nhắn) (?:(?!\b{_ASKS}).)*?)"
    rf"(?P<rest>(?: (?P<deed>to|about|of)| that| know| rằng| là|:) (?!{_ASKS}).+)",
    re.IGNORECASE,
)
_KO_SAID = re.compile("다고 (?:좀 )?(?:알려|말해|전해)")
_NOW = re.compile(r"(?:now|bây giờ|지금)\b", re.IGNORECASE)


def split_job_time(text: str, zone: str, now: float, timed: bool) -> tuple[str, When]:
    """Return a request without the job's time, and that time. Raises Failure if it is unclear.

    `timed` says that an option gives the time.
    """
    said, korean = _SAID.fullmatch(text), _KO_SAID.search(text)
    if said and (head := split_time(said["head"], zone, now))[1] != When():
        return for_now(head[0] + said["rest"]), head[1]
    if (said or korean) and (timed or _NOW.match(text)):
        return for_now(text), When()
    rest, when = split_time(text, zone, now)
    if when == When():
        return for_now(rest) if timed else rest, when
    if (said and not said["deed"]) or (korean and not text.endswith(rest)):
        raise Failure(
            Code.BAD_INPUT,
            "text: is that time a part of the message? Begin with the job's time, or with 'now'",
        )
    return for_now(rest), when
