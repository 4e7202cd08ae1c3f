"""What the site says of a medicine, or of any other object that is restricted as one is."""

import hashlib
import math

from kcare_core.config.site import CLOSABLE, Site, rgb
from kcare_core.home.hazards import is_medicine, is_restricted
from kcare_core.text.names import fold

DEFAULT_INTERVAL_MINUTES = 240.0
LABEL_PREFIX = "KCARE-"
LABEL_M, LABEL_BORDER = 0.027, 2
"""The side of a printed label, which fits a lid of 4 cm, and its margin in squares of the code."""
ALIKE_COLOR, ALIKE_SIZE = 0.35, 1.45
"""Two things this near in red, green and blue, and in the ratio of each side, look alike."""


def restricted(site: Site) -> list[str]:
    return [name for name in site.objects if is_restricted(site, name)]


def interval_minutes(site: Site, name: str) -> float:
    item = site.item(name)
    if item.min_interval_minutes is not None:
        return item.min_interval_minutes
    return DEFAULT_INTERVAL_MINUTES * (is_medicine(site, name) and not item.rescue)


def owners(site: Site, name: str) -> tuple[str, ...]:
    """Return who may be given it. Among several people, a medicine that names none is nobody's."""
    unowned = is_medicine(site, name) and len(site.people) > 1
    return site.item(name).only_for or (() if unowned else tuple(site.people))


def is_storage(site: Site, name: str, place: str) -> bool:
    """Whether to put it there is to put it away."""
    usual = site.item(name).at
    at_home = bool(usual and site.ground(usual) == site.ground(place))
    return at_home or site.kind(place) in (*CLOSABLE, "bin")


def label_of(name: str) -> str:
    """Return what its printed code holds. That is short, so that the code's squares are large."""
    return LABEL_PREFIX + hashlib.sha256(fold(name).encode()).hexdigest()[:8].upper()


def labelled_as(site: Site, code: str) -> str | None:
    """Return whose code this is: nothing for an unknown label, and None for a stranger's code."""
    for name, item in site.objects.items():
        if code == label_of(name) or (item.code and item.code in code):
            return name
    return "" if code.startswith(LABEL_PREFIX) else None


def look_alikes(site: Site, name: str) -> list[str]:
    """Return the listed objects that sight alone may not tell from this one."""
    own, alike = site.item(name).appearance, []
    for other, item in site.objects.items():
        if own and (look := item.appearance):
            sides = zip(sorted(own.size), sorted(look.size), strict=True)
            same = math.dist(rgb(own.color), rgb(look.color)) < ALIKE_COLOR
            same &= all(max(pair) < ALIKE_SIZE * min(pair) for pair in sides)
        else:
            same = is_restricted(site, other)
        alike += [other] * (same and other != name)
    return alike
