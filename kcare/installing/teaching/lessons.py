"""One lesson: from what the robot is shown and told, to an entry of the site file."""

import math
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from kcare.installing.editing import edit, require_own
from kcare.installing.station import Station
from kcare.installing.teaching import furniture, things
from kcare.installing.teaching.scanning import Scan, scan
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import next_on
from kcare_core.config.files import AnyCase, Positive, Strict
from kcare_core.config.site import Name, Polygon, Site, rgb
from kcare_core.geometry import Box, inside
from kcare_core.names import choices, fold
from kcare_core.power import FRESH_S

WIDE = ((40.0, 25.0), (0.0, 25.0), (-40.0, 25.0))
LOW = ((0.0, 25.0), (0.0, 50.0))
CLOSE = ((-2.0, 36.0), (0.3, 37.1), (2.2, 38.3), (0.9, 39.6))
"""The head's gazes. The last differ by parts of a pixel."""
ALIKE_RAD = math.radians(10)
Subject = Literal["surface", "drawer", "travel", "bin", "furniture", "object", "person", "dock"]
_SECTIONS = {"object": "objects", "person": "people", "furniture": "furniture"}


class Lesson(Strict):
    """Something that the robot stands before."""

    kind: Annotated[Subject, AnyCase]
    name: Name = "dock"
    play: float = Field(default=0.1, ge=0, le=0.3)
    """For a surface or furniture."""
    mass: Positive | None = None
    spills: bool | None = None


class Zone(Strict):
    """Something that is drawn on the map."""

    kind: Annotated[Literal["room", "private", "keep-out"], AnyCase]
    name: Name
    corners: Polygon


def draw(site: Site, zone: Zone) -> str:
    """Saves it. Raises ConfigError."""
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
    """Takes an entry out of the site. Raises Failure or ConfigError."""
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


async def teach(station: Station, site: Site, lesson: Lesson) -> str:
    """Measures it, saves it, and says what it found. Raises Failure or ConfigError."""
    require_own(site.path)
    if lost := (await next_on(station.bus, ports.SAFETY_STATE)).lost:
        raise Failure(Code.LOST, f"{lost}; run `kcare site locate` first")
    if lesson.kind == "dock":
        return await _dock(station, site)
    name, section = _named(site, lesson), _SECTIONS.get(lesson.kind, "places")
    gazes = {"object": CLOSE, "person": WIDE[1:2], "bin": LOW, "travel": LOW}.get(lesson.kind, WIDE)
    seen = await scan(station, gazes, 3 if lesson.kind in ("object", "drawer") else 1)
    entry, told = await station.bus.offload(partial(_entry, site, lesson, name, seen), 0.3)
    for room, outline in site.rooms.items():
        if "pose" in entry and section != "furniture" and inside(outline.corners, entry["pose"]):
            entry["room"] = room
    edit(site.path, Site, {section: {name: entry}})
    doubt = " The head camera is not calibrated, so this may be off by centimetres."
    return f"{name}: {told}{doubt * (not station.robot.cameras.head.measured)}"


def _named(site: Site, lesson: Lesson) -> str:
    """The site's own spelling, if it is taught anew."""
    known = {fold(name): name for name in (*dict(site.entries()), *site.furniture)}
    name, kind = known.get(fold(lesson.name)), "drawer" if lesson.kind == "travel" else lesson.kind
    if name and (was := "furniture" if name in site.furniture else site.kind(name)) != kind:
        raise Failure(Code.BAD_INPUT, f"the site has a {was} called {name}; choose another name")
    if lesson.kind == "travel" and not name:
        raise Failure(Code.BAD_INPUT, f"teach the drawer '{lesson.name}' first, while it is shut")
    return name or lesson.name


def _entry(site: Site, lesson: Lesson, name: str, seen: Scan) -> tuple[dict[str, Any], str]:
    def placed(box: Box, **more: Any) -> tuple[dict[str, Any], str]:
        pose, size = seen.base.compose(box.pose), (box.depth, box.width, box.top)
        told = "{:.2f} m deep, {:.2f} wide and {:.3f} high, at ({:.2f}, {:.2f}).".format(
            *size, *pose
        )
        return {**more, "pose": pose, "size": size}, told

    if lesson.kind == "surface":
        return placed(furniture.surface(seen), play=lesson.play)
    if lesson.kind == "furniture":
        return placed(furniture.solid(seen), play=lesson.play)
    if lesson.kind == "bin":
        return placed(furniture.solid(seen), kind="bin")
    if lesson.kind == "drawer":
        box, handle = furniture.drawer(seen)
        entry, told = placed(box, kind="drawer", handle=handle)
        return entry, f"{told} Now open it wide, and teach its `travel`."
    if lesson.kind == "travel":
        entry = furniture.travel(seen, site.box(name))
        return entry, "it opens {travel:.2f} m, and is {inside:.2f} m deep inside.".format(**entry)
    if lesson.kind == "person":
        hips, pixels = furniture.seated(seen)
        pose, color = seen.base.compose(hips), things.color_of(pixels)
        told = f"seated at ({pose.x:.2f}, {pose.y:.2f}), in a top of {color}."
        return {"pose": pose, "clothes": color}, told + _alike(site, name, color, {})
    place, look, under = things.shown(seen, site)
    given = lesson.model_dump(include={"mass", "spills"}, exclude_none=True)
    told = (
        f"a {look.shape} of {' by '.join(f'{n:g}' for n in look.size)} m, {look.color}, on {place}."
    )
    told += _alike(site, name, look.color, {place: things.color_of(under)})
    return {"at": place, "appearance": look.model_dump(), **given}, told


def _alike(site: Site, name: str, color: str, others: dict[str, str]) -> str:
    others |= {n: item.appearance.color for n, item in site.objects.items() if item.appearance}
    others |= {n: person.clothes for n, person in site.people.items() if person.clothes}

    def apart(other: str) -> float:
        one, two = np.array([rgb(color), rgb(other)]) + 1e-3
        return math.acos(min(one @ two / np.linalg.norm(one) / np.linalg.norm(two), 1))

    alike = [each for each, other in others.items() if each != name and apart(other) < ALIKE_RAD]
    return f" By colour alone, it may be taken for: {choices(alike)}." * bool(alike)


async def _dock(station: Station, site: Site) -> str:
    if not (battery := station.robot.battery):
        raise Failure(Code.PRECONDITION, f"{station.robot.path} has no `battery` section")
    if not (await next_on(station.bus, ports.battery_topic(battery.topic), FRESH_S)).docked:
        raise Failure(Code.PRECONDITION, "I am not charging; drive me onto the dock, forwards")
    pose = (await station.world.poses.fresh()).pose
    edit(site.path, Site, {"dock": pose})
    return f"The dock is at ({pose.x:.2f}, {pose.y:.2f})."
