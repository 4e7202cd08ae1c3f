"""What a site allows: where images may go, and when the robot keeps quiet."""

from datetime import datetime
from zoneinfo import ZoneInfo

from kcare_core.codes import ConfigError
from kcare_core.config.privacy import host_of, minutes_of
from kcare_core.config.site import Site

DASHBOARD, MCP = "dashboard", "mcp"
_ON_ROBOT = ("localhost", "127.0.0.1", "::1")


def on_robot(address: str) -> bool:
    """Return whether a URL or a client's address is on the robot's own machine (loopback)."""
    return address in _ON_ROBOT or _host(address) in _ON_ROBOT


def forbidden(site: Site, receiver: str) -> str:
    """Return why images may not go to a URL, DASHBOARD or MCP, or an empty string if they may."""
    if on_robot(receiver) or (host := _host(receiver)) in site.privacy.images_to:
        return ""
    return f"the site lets no image go to {host}; add it to privacy.images_to in {site.path}"


def require(site: Site, url: str, sender: str) -> None:
    """Raise ConfigError, naming `sender`, unless the site lets images go to `url`."""
    if why := forbidden(site, url):
        raise ConfigError(f"{sender}: {why}")


def quiet(site: Site, stamp: float) -> bool:
    """Return whether a date, in seconds since 1970, falls in the site's quiet hours."""
    if not site.privacy.quiet_hours:
        return False
    start, end = minutes_of(site.privacy.quiet_hours)
    local = datetime.fromtimestamp(stamp, ZoneInfo(site.time_zone) if site.time_zone else None)
    minute = 60 * local.hour + local.minute
    return start <= minute < end if start < end else not end <= minute < start


def _host(address: str) -> str:
    try:
        return host_of(address)
    except ValueError:  # It then matches no host.
        return repr(address[:80])
