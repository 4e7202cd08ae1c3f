"""The site's rules and labels for medicines, and for other objects that are restricted."""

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
"""Two things look alike within an RGB distance of ALIKE_COLOR and a side ratio of ALIKE_SIZE."""


def restricted(site: Site) -> list[str]:
    """Return the names of the site's restricted objects."""
    return [name for name in site.objects if is_restricted(site, name)]


def interval_minutes(site: Site, name: str) -> float:
    """Return the least time between two doses, or 0 if there is no limit."""
    item = site.item(name)
    if item.min_interval_minutes is not None:
        return item.min_interval_minutes
    return DEFAULT_INTERVAL_MINUTES * (is_medicine(site, name) and not item.rescue)


def owners(site: Site, name: str) -> tuple[str, ...]:
    """Return who may be given an object.

    In a home of several people, a medicine that names none of them may be given to nobody.
    """
    unowned = is_medicine(site, name) and len(site.people) > 1
    return site.item(name).only_for or (() if unowned else tuple(site.people))


def is_storage(site: Site, name: str, place: str) -> bool:
    """Return whether a place is the object's usual one, a drawer, a cabinet or a bin."""
    usual = site.item(name).at
    at_home = bool(usual and site.ground(usual) == site.ground(place))
    return at_home or site.kind(place) in (*CLOSABLE, "bin")


def label_of(name: str) -> str:
    """Return the text of an object's printed code. It is short, so the code's squares are large."""
    return LABEL_PREFIX + hashlib.sha256(fold(name).encode()).hexdigest()[:8].upper()


def labelled_as(site: Site, code: str) -> str | None:
    """Return the object that a code belongs to.

    The result is empty for an unknown kcare label, and None for any other unknown code.
    """
    for name, item in site.objects.items():
        if code == label_of(name) or (item.code and item.code in code):
            return name
    return "" if code.startswith(LABEL_PREFIX) else None


def look_alikes(site: Site, name: str) -> list[str]:
    """Return the listed objects that a camera may not be able to tell from this one."""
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
