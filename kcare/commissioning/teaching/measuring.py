"""Turning what the robot sees in a lesson into an entry of the site file."""

import math
from functools import partial
from typing import Any

import numpy as np

from kcare.commissioning.editing import edit, require_own
from kcare.commissioning.robot_io import RobotIO
from kcare.commissioning.teaching import furniture, things
from kcare.commissioning.teaching.lessons import Lesson, name_for
from kcare.commissioning.teaching.scanning import HeadScan, scan
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import next_on
from kcare_core.config.site import Site, rgb
from kcare_core.geometry import Box, inside
from kcare_core.text.names import choices
from kcare_core.world.battery import FRESH_S

WIDE = ((40.0, 25.0), (0.0, 25.0), (-40.0, 25.0))
LOW = ((0.0, 25.0), (0.0, 50.0))
CLOSE = ((-2.0, 36.0), (0.3, 37.1), (2.2, 38.3), (0.9, 39.6))
"""The head's (pan, tilt) gazes for an object, in degrees. They differ by parts of a pixel."""
ALIKE_RAD = math.radians(10)
_SECTIONS = {"object": "objects", "person": "people", "furniture": "furniture"}


async def teach(robot_io: RobotIO, site: Site, lesson: Lesson) -> str:
    """Measure a lesson's subject, save it in the site file, and return what was found.

    Raises Failure or ConfigError.
    """
    require_own(site.path)
    if (state := await next_on(robot_io.bus, ports.SAFETY_STATE)).mode == "tour":
        raise Failure(
            Code.PRECONDITION,
            "on a tour the robot has no map; end it with `kcare site confirm done`",
        )
    if lost := state.lost:
        raise Failure(Code.LOST, f"{lost}; run `kcare site locate` first")
    if lesson.kind == "dock":
        return await _dock(robot_io, site)
    name, section = name_for(site, lesson), _SECTIONS.get(lesson.kind, "places")
    gazes = {"object": CLOSE, "person": WIDE[1:2], "bin": LOW, "travel": LOW}.get(lesson.kind, WIDE)
    seen = await scan(robot_io, gazes, 3 if lesson.kind in ("object", "drawer") else 1)
    entry, told = await robot_io.bus.offload(partial(_entry, site, lesson, name, seen), 0.3)
    for room, outline in site.rooms.items():
        if "pose" in entry and section != "furniture" and inside(outline.corners, entry["pose"]):
            entry["room"] = room
    edit(site.path, Site, {section: {name: entry}})
    doubt = " The head camera is not calibrated, so this may be off by centimetres."
    return f"{name}: {told}{doubt * (not robot_io.robot.cameras.head.measured)}"


def _entry(site: Site, lesson: Lesson, name: str, seen: HeadScan) -> tuple[dict[str, Any], str]:
    def placed(box: Box, **more: Any) -> tuple[dict[str, Any], str]:
        pose, size = seen.base.compose(box.pose), (box.depth, box.width, box.top)
        told = "{:.2f} m deep, {:.2f} wide and {:.3f} high, at ({:.2f}, {:.2f}).".format(
            *size, *pose
        )
        found = any(each.find for each in (site.places.get(name), site.furniture.get(name)) if each)
        return {**more, "pose": pose, "size": size} | ({"elevation": 0} if found else {}), told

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
    place, look, under = things.nearest_object(seen, site)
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


async def _dock(robot_io: RobotIO, site: Site) -> str:
    if not (battery := robot_io.robot.battery):
        raise Failure(Code.PRECONDITION, f"{robot_io.robot.path} has no `battery` section")
    if not (await next_on(robot_io.bus, ports.battery_topic(battery.topic), FRESH_S)).docked:
        raise Failure(Code.PRECONDITION, "I am not charging; drive me onto the dock, forwards")
    pose = (await robot_io.world.poses.fresh()).pose
    edit(site.path, Site, {"dock": pose})
    return f"The dock is at ({pose.x:.2f}, {pose.y:.2f})."
