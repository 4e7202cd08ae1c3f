"""What a teacher tells the robot, and the changes of the site that need no measuring."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from kcare.commissioning.editing import edit
from kcare_core.codes import Code, Failure
from kcare_core.config.files import AnyCase, Positive, Strict
from kcare_core.config.site import Name, Polygon, Site
from kcare_core.geometry import inside
from kcare_core.text.names import choices, fold

Subject = Literal["surface", "drawer", "travel", "bin", "furniture", "object", "person", "dock"]


class Lesson(Strict):
    """A request to measure the thing in front of the robot, and add it to the site."""

    kind: Annotated[Subject, AnyCase]
    name: Name = "dock"
    play: float = Field(default=0.1, ge=0, le=0.3)
    """How far a surface or a piece of furniture may be pushed, in metres."""
    mass: Positive | None = None
    spills: bool | None = None


class Zone(Strict):
    """A room, a private room or a keep-out zone, given by its corners on the map."""

    kind: Annotated[Literal["room", "private", "keep-out"], AnyCase]
    name: Name
    corners: Polygon


def name_for(site: Site, lesson: Lesson) -> str:
    """Return the name to save under, in the site's own spelling if the site has it already."""
    known = {fold(name): name for name in (*dict(site.entries()), *site.furniture)}
    name, kind = known.get(fold(lesson.name)), "drawer" if lesson.kind == "travel" else lesson.kind
    if name and (was := "furniture" if name in site.furniture else site.kind(name)) != kind:
        raise Failure(Code.BAD_INPUT, f"the site has a {was} called {name}; choose another name")
    if lesson.kind == "travel" and not name:
        raise Failure(Code.BAD_INPUT, f"teach the drawer '{lesson.name}' first, while it is shut")
    return name or lesson.name


def draw(site: Site, zone: Zone) -> str:
    """Save a zone in the site file, and return a message. Raises Failure or ConfigError."""
    x, y = np.transpose(zone.corners)
    if abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 < 0.01:
        raise Failure(Code.BAD_INPUT, "the corners enclose no floor")
    if zone.kind == "keep-out":
        edit(site.path, Site, {"keep_out": {zone.name: zone.corners}})
        return f"The base keeps out of {zone.name}."
    room = {"corners": zone.corners, "private": zone.kind == "private"}
    changes: dict[str, Any] = {"rooms": {zone.name: room}}
    within = []
    for section in ("places", "people"):
        for name, entry in getattr(site, section).items():
            if entry.pose and inside(zone.corners, entry.pose):
                changes.setdefault(section, {})[name] = {"room": zone.name}
                within.append(name)
    edit(site.path, Site, changes)
    return f"The {'private ' * (zone.kind == 'private')}room {zone.name} has: {choices(within)}."


def remove(site: Site, name: str) -> str:
    """Remove an entry from the site file, and return a message. Raises Failure or ConfigError."""
    sections = ("places", "objects", "people", "furniture", "rooms", "keep_out")
    entries: list[tuple[str, ...]] = [(s, entry) for s in sections for entry in getattr(site, s)]
    entries += [("dock",)] * bool(site.dock)
    given = (fold(name), fold(name).replace("keep-out.", "keep out."))
    named = [keys for keys in entries if {fold(keys[-1]), fold(".".join(keys))} & {*given}]
    if not named:
        known = choices(keys[-1] for keys in entries)
        raise Failure(Code.BAD_INPUT, f"the site has nothing called '{name[:80]}'; it has: {known}")
    if len(named) > 1:
        raise Failure(Code.BAD_INPUT, f"say which one: {choices(map('.'.join, named))}")
    edit(site.path, Site, {}, without=named[0])
    return f"Removed {'.'.join(named[0])}."
