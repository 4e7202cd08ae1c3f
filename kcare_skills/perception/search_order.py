"""The order of a search: that in which the thing is expected to be found soonest."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import resources

import numpy as np
import yaml

from kcare_core.comms.percepts import Recollection
from kcare_core.config.site import Site
from kcare_core.geometry import Array, Pose2D, inside
from kcare_core.text.names import fold

REMEMBERED, USUAL, SEARCHED = 60.0, 2.0, 0.15
"""The weight of a place where the thing was seen, of one that suits it, and of one seen without."""
SEARCHED_S, LOOK_M, DOORWAY_M = 3600.0, 4.0, 3.0
"""How long a search counts, and what a look and a way into another room cost, in metres."""
SAME_STANCE_M, MAX_ORDERED = 0.3, 12


def likeliest(
    site: Site,
    name: str,
    places: Sequence[str],
    robot: Pose2D,
    recalled: Recollection,
    searched_ago_s: Mapping[str, float],
) -> str:
    """Return the place at which to look next for an object."""
    remembered = [*zip(map(site.ground, recalled.places), recalled.chances, strict=True)]

    def weight(place: str) -> float:
        prior = USUAL if _suits(site, name, place) else 1.0
        prior *= SEARCHED if searched_ago_s.get(place, SEARCHED_S) < SEARCHED_S else 1.0
        chance = max((chance for at, chance in remembered if at == place), default=0)
        return prior + REMEMBERED * chance

    weights = np.array([*map(weight, places)])
    costs = _costs(site, [*(site.box(place).pose for place in places), robot])
    order = np.argsort(costs[-1, :-1] / weights, kind="stable")[:MAX_ORDERED].tolist()

    def expected(order: list[int]) -> float:
        return float(costs[[-1, *order[:-1]], order].cumsum() @ weights[order])

    while expected(better := min(_variations(order), key=expected)) < expected(order):
        order = better
    return places[order[0]]


def _costs(site: Site, spots: list[Pose2D]) -> Array:
    """Return about how far it is from each spot to each other, with a look when it is reached."""
    points = np.array(spots)[:, :2]
    within = [inside(room.corners, points) for room in site.rooms.values()]
    rooms = np.argmax([np.zeros(len(points)), *within], axis=0)
    metres = np.linalg.norm(points[:, None] - points, axis=2)
    doors = (rooms[:, None] != rooms) & (rooms[:, None] * rooms > 0)
    return np.asarray(metres + DOORWAY_M * doors + LOOK_M * (metres / SAME_STANCE_M).clip(0.1, 1))


def _variations(order: list[int]) -> Iterator[list[int]]:
    """Yield the order itself, and each with one run of places reversed, or moved to the front."""
    for first, last in itertools.combinations(range(len(order) + 1), 2):
        before, run, after = order[:first], order[first:last], order[last:]
        yield before + run[::-1] + after
        yield run + before + after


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
