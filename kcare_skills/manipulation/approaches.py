"""Turning an object's grasps into targets for the arm, allowing for what stands near it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.comms.percepts import Detection
from kcare_core.config.robot import GripperConfig
from kcare_core.geometry import Array, rotation_z, tool_pose, transform
from kcare_core.home.tolerances import FURNITURE_MARGIN_M
from kcare_core.model.load import Load
from kcare_skills.body.survey import FILM_M, PlaceSurvey
from kcare_skills.motion.ik import STEEP_RAD
from kcare_skills.motion.targets import PLAY_RAD, Target

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

BACK_M, ASIDE_M = 0.11, -0.03
"""The offset of an approach's start, from which the wrist camera sees the object whole."""
DRAWN_OUT_M, FURTHER_M = 0.2, 0.1
"""A load comes DRAWN_OUT_M straight out of a cabinet, and the base stands FURTHER_M back."""
BESIDE_M, OVER_M, HIGHEST_M, HAND_M = 0.1, 0.04, 0.3, 0.13
"""Anything within BESIDE_M is a neighbour. A load rises OVER_M above it, up to HIGHEST_M.

Up to HAND_M above the grasp, vision checks the hand against a neighbour. Above that, the planner
does.
"""
SAME_GRASP_M = 0.02
OVER_EDGE_M, SHALLOWEST_M = 0.0125, 0.018
"""A grasp is raised to OVER_EDGE_M above a tray beside the object.

It must then still be SHALLOWEST_M below the object's top.
"""


def approaches(body: "Body", survey: PlaceSurvey, found: Detection, tight: bool) -> list[Target]:
    """Return targets for an object, and make the arm avoid everything else.

    The steepest come first, and those at which it has just slipped come last.
    """
    avoid_all_but(body, survey, found, tight)
    ways = grasp_targets(found, BACK_M)
    if beside := body.arm.around.beside:  # Come straight down, from a height that clears them.
        rise = max(box.top for box in beside) - found.box.bottom + OVER_M
        back_m = min(max(BACK_M, rise), HIGHEST_M)
        # Under a board, there may be no room for that.
        lengths = dict.fromkeys([back_m, *[BACK_M] * (survey.place in body.stances.shelves)])
        ways = [replace(way, back_m=each, aside_m=0.0) for each in lengths for way in ways]
    ways = [replace(way, load=_as_held(found, way)) for way in ways]
    every = [*_from_afar(body, survey, ways), *ways, *_over_edges(body, survey, found, ways)]
    return sorted(every, key=lambda way: (_has_failed(body, way), -way.pitch))


def _has_failed(body: "Body", way: Target) -> bool:
    return any(math.dist(way.position, each) < SAME_GRASP_M for each in body.poor_grasps)


def avoid_all_but(body: "Body", survey: PlaceSurvey, found: Detection, tight: bool = False) -> None:
    """Set the arm's obstacles from a survey, with `found` as the object being approached."""
    clutter, reach = survey.clutter(but=found), math.hypot(*found.size[:2]) / 2 + BESIDE_M
    hand = max((grasp.position[2] for grasp in found.grasps), default=0.0) + HAND_M
    level = (b for b in clutter if b.bottom < max(hand, found.box.top) and b.top > found.box.bottom)
    beside = [box for box in level if box.footprint_distance(found.position) < reach]
    fixed = [box for box in clutter if box not in beside]
    fixed += [replace(box, bottom=hand) for box in beside if box.top > hand]
    fixed[:0] = body.fixtures(seen=survey.place, tight=tight)
    body.arm.avoid(fixed, [survey.box(found)], beside)


def why_ungraspable(found: Detection, gripper: GripperConfig) -> str:
    """Return why an object would have no grasp even if it stood alone, or an empty string."""
    if not found.whole:
        return ""
    if gripper.is_suction:
        return "is open at the top" if found.hollow else "has no top that my suction cup can take"
    if found.size[2] < FILM_M:
        return "is too flat for the gripper"
    too_wide = found.size[1] > gripper.max_width - gripper.squeeze and not found.hollow
    return "is too wide for the gripper" if too_wide else ""


def load_at(found: Detection, tool: Array) -> Load:
    """Return the object as a load, held by a tool that has this (4, 4) pose in the map."""
    in_tool = np.linalg.inv(tool) @ transform(found.position, rotation_z(found.yaw))
    return Load(found.name, found.shape, found.size, in_tool, found.hollow)


def _as_held(found: Detection, way: Target) -> Load:
    yaw = found.yaw if way.yaw is None else way.yaw
    return load_at(found, tool_pose(way.position, way.pitch, yaw, way.roll))


def grasp_targets(found: Detection, back_m: float) -> list[Target]:
    """Return a target for each of an object's grasps, approached from `back_m` away."""
    return [
        Target(
            np.array(grasp.position),
            grasp.pitch,
            None if grasp.any_yaw else grasp.yaw,
            back_m,
            aside_m=0.0 if grasp.roll else ASIDE_M,  # Rolled, that would leave the arm's plane.
            opening=grasp.opening,
            play=math.inf if grasp.pitch > STEEP_RAD else PLAY_RAD,
            grasp=index,
            roll=grasp.roll,
        )
        for index, grasp in enumerate(found.grasps)
    ]


def _from_afar(body: "Body", survey: PlaceSurvey, ways: list[Target]) -> Iterator[Target]:
    """Yield targets for reaching into a cabinet from further back.

    Close to a cabinet, its open door is in the way of an arm that folds with a level load.
    """
    for way in ways:
        if body.site.kind(survey.place) == "cabinet" and way.pitch < STEEP_RAD:
            least_m = body.arm.best_distance(way.pitch) + FURTHER_M
            yield replace(way, back_m=DRAWN_OUT_M, least_m=least_m)


def _over_edges(
    body: "Body", survey: PlaceSurvey, found: Detection, ways: list[Target]
) -> Iterator[Target]:
    """Yield raised grasps, where the fingers would otherwise come down on a tray or a mat."""
    resting = body.site.resting_on(body.site.ground(survey.under(found)))
    near = body.robot.gripper.max_width + FURNITURE_MARGIN_M
    edges = [box.top for box in resting if box.footprint_distance(found.position) < near]
    lowest = max(edges, default=-math.inf) + OVER_EDGE_M
    for way in ways:
        x, y, z = way.position
        if way.pitch > STEEP_RAD and z < lowest < survey.box(found).top - SHALLOWEST_M:
            yield replace(way, position=np.array([x, y, lowest]), raised_m=lowest - z)
