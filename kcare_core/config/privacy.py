"""The `privacy` section of a site file."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from kcare_core.config.files import Listed, Strict
from kcare_core.text.names import fold

_TIME = r"(2[0-4]|[01]?[0-9])(?:[:.]([0-5][0-9]))?"
_SPAN = re.compile(rf"{_TIME} ?(?:[-~\N{{EN DASH}}]|to) ?{_TIME}")


def host_of(address: str) -> str:
    """Return the host of a URL, or of `host[:port]`. Raises ValueError if there is none."""
    text = address.strip()
    if not (host := urlsplit(text if "//" in text else f"//{text}").hostname) or " " in host:
        raise ValueError(f"'{text[:80]}' is not dashboard, mcp or a server's host")
    return host.rstrip(".")


def minutes_of(span: str) -> tuple[int, int]:
    """Return the start and end of a span such as 22:00-07:00, in minutes after midnight.

    Raises ValueError if the span is malformed.
    """
    if match := _SPAN.fullmatch(fold(span)):
        hour, minute, last_hour, last_minute = (int(part or 0) for part in match.groups())
        start, end = 60 * hour + minute, 60 * last_hour + last_minute
        if start != end and max(start, end) <= 24 * 60:
            return start, end
    raise ValueError(f"expected two times, such as 22:00-07:00; got '{span[:40]}'")


def _clean_span(text: str) -> str:
    return "-".join("{:02}:{:02}".format(*divmod(each, 60)) for each in minutes_of(text))


class Privacy(Strict):
    """A site's rules for camera images, quiet hours, summaries and stored traces."""

    images_to: Annotated[tuple[Annotated[str, AfterValidator(host_of)], ...], Listed] = ()
    """Where camera images may go, off the robot: `dashboard`, `mcp`, and the hosts of servers."""
    quiet_hours: Annotated[str, AfterValidator(_clean_span)] | None = None
    """The hours in which the robot keeps quiet, such as 22:00-07:00, in the site's time zone."""
    summary_to: Annotated[tuple[str, ...], Listed] = ()
    """The people of `alerts.yaml` who may be sent the summary of a day's requests."""
    keep_days: float | None = Field(default=None, ge=0.01)
    """Traces, conversations, ended jobs and their artifacts are erased at this age, if set."""
