"""The order of a search: the place with the best chance for the way to it comes first."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources

import yaml

from kcare_core.comms.percepts import Recollection
from kcare_core.config.site import Site
from kcare_core.geometry import Pose2D, inside
from kcare_core.text.names import fold

REMEMBERED, USUAL, SEARCHED = 200.0, 3.0, 0.2
"""The weight of a place where the thing was seen, of one that suits it, and of one seen without."""
SEARCHED_S, LOOK_M, DOORWAY_M = 3600.0, 2.0, 3.0
"""How long a search counts, and what a look and a way into another room cost, in metres."""


def likeliest(
    site: Site,
    name: str,
    places: Iterable[str],
    robot: Pose2D,
    recalled: Recollection,
    searched_ago_s: Mapping[str, float],
) -> str:
    """Return the place at which to look next for an object."""
    remembered = [*zip(map(site.ground, recalled.places), recalled.chances, strict=True)]
    here = [room for room, each in site.rooms.items() if inside(each.corners, robot)]

    def worth(place: str) -> float:
        weight = USUAL if _suits(site, name, place) else 1.0
        weight *= SEARCHED if searched_ago_s.get(place, SEARCHED_S) < SEARCHED_S else 1.0
        weight += REMEMBERED * max((chance for at, chance in remembered if at == place), default=0)
        elsewhere = bool(here) and site.places[place].room not in (None, *here)
        way_m = float(site.box(place).footprint_distance(robot[:2])) + DOORWAY_M * elsewhere
        return weight / (LOOK_M + way_m)

    return max(places, key=worth)


def _suits(site: Site, name: str, place: str) -> bool:
    item, entry = site.item(name), site.places[place]
    thing = _padded(name, *item.aliases, *item.tags)
    spot = _padded(place, *entry.aliases, entry.room or "")
    return any(
        any(word in thing for word in things) and any(word in spot for word in places)
        for things, places in _usual_places()
    )


def _padded(*texts: str) -> str:
    return "".join(f" {fold(text)} " for text in texts)


@cache
def _usual_places() -> list[list[list[str]]]:
    entries = yaml.safe_load(
        (resources.files("kcare_core") / "data/usual_places.yaml").read_bytes()
    )
    return [[[*map(_padded, e[key].split(","))] for key in ("things", "places")] for e in entries]
