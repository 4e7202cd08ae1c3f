"""What a tour has found, which becomes part of the site once a person confirms it."""

import itertools
from typing import Any

from pydantic import TypeAdapter, ValidationError

from kcare.commissioning.editing import edit
from kcare.commissioning.teaching.lessons import Lesson, Zone, draw, name_for
from kcare.data.own_files import finds_of, occupancy_of
from kcare_core.codes import ConfigError
from kcare_core.config.files import explain
from kcare_core.config.finds import Find, load_finds, save_finds
from kcare_core.config.site import RUG_M, Name, Site
from kcare_core.geometry import inside
from kcare_core.home.hazards import seat_style
from kcare_core.text.names import choices, fold

SAME_LEVEL_M = 0.15
"""A top that is this near the height of the site's furniture at its place is that furniture."""


def keep_finds(site: Site, found: list[Find]) -> None:
    """Save a tour's finds. Those that the site has taken in keep their numbers. Raises OSError."""
    used = {piece.find for piece in (*site.places.values(), *site.furniture.values())}
    used = (used | {person.find for person in site.people.values()}) - {None}
    kept = {n: find for n, find in load_finds(finds_of(site)).items() if n in used} if used else {}
    free = (number for number in itertools.count(1) if number not in kept)
    save_finds(kept | dict(zip(free, found, strict=False)), finds_of(site))


def unconfirmed(site: Site) -> dict[int, Find]:
    """Return the finds, by their numbers, at which the site has nothing yet. Raises ConfigError."""
    if not finds_of(site).exists():
        raise ConfigError(f"{site.path}: no tour has been made; run `kcare site explore`")
    return {n: find for n, find in load_finds(finds_of(site)).items() if not _is_known(site, find)}


def _is_known(site: Site, find: Find) -> bool:
    box = find.top.box
    if find.kind == "room":
        rooms = (room.corners for room in site.rooms.values())
        return any(
            inside(corners, find.corners).mean() > 0.5 or corners == find.corners
            for corners in rooms
        )
    if find.kind == "person":
        return any(p.pose and box.footprint_distance(p.pose[:2]) < 0 for p in site.people.values())
    for name, piece in {**site.places, **site.furniture}.items():
        if piece.pose and piece.size and (known := site.exact_box(name)).top > RUG_M:
            level = name in site.furniture or abs(known.top - box.top) < SAME_LEVEL_M
            if level and known.footprint_distance(box.centre) <= 0:
                return True
    return False


def confirm(site: Site, number: int, name: str = "", kind: str = "") -> str:
    """Add a find to the site, and return a message. Raises Failure or ConfigError.

    Without a `kind`, the name of a seat or a bed makes it furniture on which someone is expected.
    """
    if not (find := (left := unconfirmed(site)).get(number)):
        raise ConfigError(f"expected a find's number, one of {choices(map(str, left))}")
    if find.kind == "person" and not name:
        unplaced = [person for person, entry in site.people.items() if not entry.pose]
        if len(unplaced) != 1:
            raise ConfigError(f"say who sits there, as in `kcare site confirm {number} NAME`")
        name = unplaced[0]
    try:
        name = TypeAdapter(Name).validate_python(name or find.name)
    except ValidationError as error:
        raise ConfigError(explain(error.errors()[0])) from None
    furnishing = find.kind not in ("person", "room", "bin")
    kind = kind or ("seat" if seat_style(name) else "surface") * furnishing or find.kind
    if kind != find.kind and {kind, find.kind} & {"person", "room"}:
        raise ConfigError(f"find {number} was measured as a {find.kind}, so it cannot be a {kind}")
    if kind == "drawer" and not find.handle:
        fix = "drive up to it, and run `kcare site teach drawer NAME`"
        raise ConfigError(f"find {number} showed no handle that the gripper can take; {fix}")
    if kind == "room":
        if any(fold(room) == fold(name) for room in site.rooms):
            raise ConfigError(f"the site has a {name} elsewhere; choose another name")
        return draw(site, Zone(kind="room", name=name, corners=find.corners))
    subject: Any = "furniture" if kind == "seat" else kind
    section = {"furniture": "furniture", "person": "people"}.get(subject, "places")
    name, entry = name_for(site, Lesson(kind=subject, name=name)), dict[str, Any](find=number)
    if (known := getattr(site, section).get(name)) and known.pose:
        raise ConfigError(f"the site has a {name} elsewhere; choose another name")
    entry |= {"style": seat_style(name) or "sofa"} if kind == "seat" else {}
    entry |= {"kind": "bin", "play": 0} if kind == "bin" else {}
    entry |= {"kind": "drawer", "handle": find.handle} if kind == "drawer" else {}
    rooms = [room for room, each in site.rooms.items() if inside(each.corners, find.top.pose)]
    entry |= {"room": rooms[0]} if rooms and section != "furniture" else {}
    edit(site.path, Site, {"finds": site.finds or finds_of(site).name, section: {name: entry}})
    told = {
        "surface": "a surface that things can be fetched from",
        "person": "expected at that seat",
    }
    return f"{name} is now {told.get(kind, 'furniture' if kind == 'furniture' else f'a {kind}')}."


def confirm_fixtures(site: Site) -> str:
    """Let the site use the tour's 3-D map, and return a message. Raises ConfigError.

    That ends the mode `tour`.
    """
    if not occupancy_of(site).exists():
        raise ConfigError(f"{site.path}: no tour has ended; run `kcare site explore`")
    site.require_geometry()
    left = [find.name for find in unconfirmed(site).values() if find.kind in ("surface", "seat")]
    edit(site.path, Site, {"occupancy": site.occupancy or occupancy_of(site).name})
    told = "The rest of the map is now furniture, and the robot is ready for requests."
    if left:
        told += f" It takes these for people until you confirm them: {choices(left)}."
    if seatless := [name for name in site.people if name not in site.sitters]:
        told += f" It knows no seat of {choices(seatless)}, and will search for them each time."
    return told
