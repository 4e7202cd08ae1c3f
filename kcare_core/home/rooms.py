"""The rooms of a site: those that it outlines, and those that its places and people are in."""

import numpy as np

from kcare_core.config.site import Site
from kcare_core.geometry import Array, inside
from kcare_core.text.names import fold

BY_FURNITURE_M = 0.95


def room_names(site: Site) -> list[str]:
    """Return the name of each room once."""
    names = (*site.rooms, *filter(None, _rooms_of(site).values()))
    return [*{fold(name): name for name in reversed(names)}.values()][::-1]


def in_room(site: Site, room: str, points: Array) -> Array:
    """Return which points (n, 2) are in a room. With no outline, it is where its furniture is."""
    if room in site.rooms:
        return inside(site.rooms[room].corners, points)
    rooms = {n: r for n, r in _rooms_of(site).items() if n in site.places or n in site.sitters}
    gaps = np.array([site.box(name).footprint_distance(points) for name in rooms])
    own = np.array([fold(each) == fold(room) for each in rooms.values()])
    return np.asarray(own[gaps.argmin(axis=0)] & (gaps.min(axis=0) < BY_FURNITURE_M))


def outside_private_rooms(site: Site, points: Array, but: str = "") -> Array:
    """Return the points (n, 2) that are in no private room, other than the one named `but`."""
    for room in (each for name, each in site.rooms.items() if each.private and name != but):
        points = points[~inside(room.corners, points)]
    return points


def _rooms_of(site: Site) -> dict[str, str]:
    places = {name: place.room or "" for name, place in site.places.items()}
    return places | {name: person.room or "" for name, person in site.people.items()}
