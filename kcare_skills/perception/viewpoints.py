"""Where the tool goes so that the wrist camera sees all of a thing, past the hand."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from kcare_core.comms.percepts import Detection
from kcare_core.geometry import Pose2D
from kcare_skills.motion.targets import Target

ABOVE_M, LARGE_SHARE = 0.06, 0.5
"""The tool is this far from a thing, and this share of its size more."""
ASIDE_M, BEHIND_M = 0.04, 0.015
"""The camera is beside the tool, and sees little more than the second behind it."""
SLENDER_M, PIECE_OF_M, PART_SHARE = 0.03, 0.16, 0.6
"""A slender thing may be a piece of one that is this long. A part may be this share of it."""
OBLIQUE_RAD = (math.pi / 6, math.pi * 5 / 18)
READING_M = 0.05
FLAT_M, FLAT_SHARE = 0.025, 0.3


def for_naming(found: Detection, robot: Pose2D) -> list[Target]:
    """Best first. A flat thing shows itself from above, and any other from the side."""
    sides = [_from_the_side(found, robot, pitch) for pitch in OBLIQUE_RAD]
    if found.size[2] < max(FLAT_M, FLAT_SHARE * found.size[0]):
        return [from_above(found), *reversed(sides)]
    return [*(sides if found.size[2] > found.size[1] else reversed(sides)), from_above(found)]


def for_reading(found: Detection) -> list[Callable[[Pose2D], list[Target]]]:
    """The views of a label on its top, and then those of one on its side, from the robot's pose."""
    top = from_above(found)
    near = replace(top, position=np.array([*found.position[:2], found.box.top + READING_M]))
    return [
        lambda _: [near, top],
        lambda robot: [_from_the_side(found, robot, pitch) for pitch in OBLIQUE_RAD],
    ]


def from_above(found: Detection) -> Target:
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
