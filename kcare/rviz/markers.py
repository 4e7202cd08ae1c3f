"""The markers for rviz2. Each kind has a namespace of its own, which rviz2 can hide."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker

from kcare_core.comms import messages as m
from kcare_core.comms import percepts
from kcare_core.comms.signals import MAP_FRAME
from kcare_core.config.robot import BaseConfig
from kcare_core.config.site import Site, rgb
from kcare_core.geometry import Pose2D
from kcare_core.ros.standard import to_point, to_pose

WHITE, GREY, GREEN, AMBER, RED = "#ffffff", "#9aa5b1", "#2fbf71", "#ffb000", "#e5383b"
FADED_S, FAINTEST = 120.0, 0.25
GRASPS_S = 10.0
"""How long after a sighting its grasps are shown."""
LETTER_M, LINE_M, ARROW_M, OVERHEAD_M = 0.08, 0.02, 0.12, 1.8
_SHAPES = {"box": Marker.CUBE, "cylinder": Marker.CYLINDER, "sphere": Marker.SPHERE}


def of_site(site: Site) -> Iterator[Marker]:
    """Yield the markers of the site's places, furniture, people and keep-out zones."""
    for name, box in site.boxes().items():
        space = "places" if name in site.places else "furniture and people"
        where = (box.centre, box.pose.yaw)
        yield _marker(space, Marker.CUBE, 2 * box.half_size, GREY, 0.4, *where)
        yield _label(space, name, (*box.pose[:2], box.top + 3 * LETTER_M))
    for name, corners in site.keep_out.items():
        yield _outline("keep-out zones", corners, RED)
        yield _label("keep-out zones", name, (*np.mean(corners, axis=0), LETTER_M))


def of_objects(site: Site, seen: Iterable[tuple[float, percepts.Detection]]) -> Iterator[Marker]:
    """Yield the markers of detected objects and their grasps. `seen` has each age in seconds."""
    for age_s, found in seen:
        look = site.item(found.name).appearance
        alpha = max(1 - age_s / FADED_S, FAINTEST)
        where = (found.position, found.yaw)
        yield _marker(
            "objects", _SHAPES[found.shape], found.size, look.color if look else GREY, alpha, *where
        )
        above = np.add(found.position, (0, 0, found.size[2] / 2 + LETTER_M))
        yield _label("objects", f"{found.name}, {_age(age_s)} ago", above)
        for grasp in found.grasps if age_s < GRASPS_S else ():
            level = math.cos(grasp.pitch)
            way = level * math.cos(grasp.yaw), level * math.sin(grasp.yaw), -math.sin(grasp.pitch)
            arrow = _marker("grasps", Marker.ARROW, (0.008, 0.02, 0.03), GREEN)
            ends = grasp.position - ARROW_M * np.array(way), grasp.position
            arrow.points = [to_point(end) for end in ends]
            yield arrow


def of_robot(base: BaseConfig, safety: m.SafetyState, step: str) -> Iterator[Marker]:
    """Yield a ring around the base, and labels for the safety state and the current step.

    The ring is amber while the robot is slowed, and red while it is stopped.
    """
    limits = [authority.limit for authority in safety.authorities if authority.limit]
    why = safety.reason or "; ".join((*limits, *safety.warnings))
    color = RED if safety.stopped else AMBER if why else GREEN
    angles = np.linspace(0, math.tau, 32, endpoint=False)
    ring = base.radius * np.column_stack([np.cos(angles), np.sin(angles)])
    markers = [_outline("safety", ring, color)]
    if why:
        markers.append(_label("safety", why, (0, 0, OVERHEAD_M + 2 * LETTER_M), color))
    if step:
        markers.append(_label("step", step, (0, 0, OVERHEAD_M)))
    for marker in markers:
        marker.header.frame_id, marker.frame_locked = base.frame, True
        yield marker


def _age(seconds: float) -> str:
    return f"{max(seconds, 0):.0f} s" if seconds < FADED_S else f"{seconds / 60:.0f} min"


def _label(space: str, text: str, position: Any, color: str = WHITE) -> Marker:
    marker = _marker(space, Marker.TEXT_VIEW_FACING, (0, 0, LETTER_M), color, 1.0, position)
    marker.text = text
    return marker


def _outline(space: str, corners: Any, color: str) -> Marker:
    marker = _marker(space, Marker.LINE_STRIP, (LINE_M, 0, 0), color)
    marker.points = [to_point((x, y, LINE_M)) for x, y in (*corners, corners[0])]
    return marker


def _marker(
    space: str,
    kind: int,
    size: ArrayLike,
    color: str,
    alpha: float = 1.0,
    position: Any = (0, 0, 0),
    yaw: float = 0.0,
) -> Marker:
    red, green, blue = rgb(color)
    marker = Marker(ns=space, type=kind, pose=to_pose(Pose2D(yaw=yaw)))
    marker.header.frame_id, marker.pose.position = MAP_FRAME, to_point(position)
    marker.scale = to_point(size, type(marker.scale))
    marker.color = ColorRGBA(r=red, g=green, b=blue, a=float(alpha))
    return marker
