"""Tool poses from which the wrist camera sees all of an object, past the gripper."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from kcare_core.comms.percepts import Detection
from kcare_core.geometry import Pose2D
from kcare_skills.motion.targets import Target

ABOVE_M, LARGE_SHARE = 0.06, 0.5
"""The tool's distance from an object is ABOVE_M, plus LARGE_SHARE of the object's size."""
ASIDE_M, BEHIND_M = 0.04, 0.015
"""The tool stands at least ASIDE_M to one side, as the camera is mounted beside it.

The camera sees little more than BEHIND_M behind the tool.
"""
SLENDER_M, PIECE_OF_M, PART_SHARE = 0.03, 0.16, 0.6
"""An object thinner than SLENDER_M may be a piece of one that is PIECE_OF_M long.

One that is seen only in part is taken to show PART_SHARE of its length.
"""
OBLIQUE_RAD = (math.pi / 6, math.pi * 5 / 18)
READING_M = 0.05
FLAT_M, FLAT_SHARE = 0.025, 0.3


def for_naming(found: Detection, robot: Pose2D) -> list[Target]:
    """Return views for identifying an object, best first: from above if flat, else the side."""
    sides = [_from_the_side(found, robot, pitch) for pitch in OBLIQUE_RAD]
    if found.size[2] < max(FLAT_M, FLAT_SHARE * found.size[0]):
        return [from_above(found), *reversed(sides)]
    return [*(sides if found.size[2] > found.size[1] else reversed(sides)), from_above(found)]


def for_measuring(found: Detection, robot: Pose2D) -> list[Target]:
    """Return views for finding grasps: from above, or from the side if something is over it."""
    return [from_above(found), *(_from_the_side(found, robot, p) for p in reversed(OBLIQUE_RAD))]


def for_reading(found: Detection) -> list[Callable[[Pose2D], list[Target]]]:
    """Return two functions of the robot's pose: views of a label on top, and of one on the side."""
    top = from_above(found)
    near = replace(top, position=np.array([*found.position[:2], found.box.top + READING_M]))
    return [
        lambda _: [near, top],
        lambda robot: [_from_the_side(found, robot, pitch) for pitch in OBLIQUE_RAD],
    ]


def from_above(found: Detection) -> Target:
    """Return the target from which the wrist camera sees the whole object from above."""
    length = found.size[0] / (1 if found.whole else PART_SHARE)
    if max(found.size[1:]) < SLENDER_M:
        length = max(length, PIECE_OF_M)
    position = np.array([*found.position[:2], found.box.top + ABOVE_M + LARGE_SHARE * length])
    return Target(position, math.pi / 2, None, 0.0, aside_m=-max(length / 2 - BEHIND_M, ASIDE_M))


def _from_the_side(found: Detection, robot: Pose2D, pitch: float) -> Target:
    box = found.box
    towards = (robot[:2] - box.centre[:2]) / math.dist(robot[:2], box.centre[:2])
    away = ABOVE_M + LARGE_SHARE * max(found.size) + box.depth / 2
    way = np.append(math.cos(pitch) * towards, math.sin(pitch))
    return Target(box.centre + away * way, pitch, None, 0.0, aside_m=-ASIDE_M)
