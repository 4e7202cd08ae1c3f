"""The monitor's view of the world, as its checks get it. Positions are in the base frame."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, Protocol

import numpy as np

from kcare_core.codes import Failure
from kcare_core.config.robot import Resource
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.articulation import Articulation

STANDING_M, WALKING_M_S = 2.0, 1.6
"""The height and the speed of a person."""
ASSISTING_SHARE = 0.4
"""The fraction of its top speeds that the robot may use after a call for help."""
ON_TRACK_M = 0.055
"""How far a handle may be from the path that the site and the robot's pose predict for it."""
Looked = Literal["nowhere", "ahead", "around"]

_NO_POINTS, _NO_FLAGS = partial(np.empty, (0, 3)), partial(np.empty, 0, bool)


@dataclass(frozen=True)
class People:
    """Everything sensed that may be a person or a pet."""

    legs: Array = field(default_factory=partial(np.empty, (0, 2)))
    """The positions (n, 2) at which the lidar, or the robot's own tracker, has or last had one."""
    walking: Array = field(default_factory=_NO_FLAGS)
    """Which of `legs` have only just come to be there."""
    columns: Array = field(default_factory=_NO_POINTS)
    """Columns (x, y, top) around the legs, in which the cameras have not ruled out a body."""
    points: Array = field(default_factory=_NO_POINTS)
    """The points (n, 3) at which depth shows or last showed a person."""
    heads: Array = field(default_factory=_NO_FLAGS)
    """Which of `points` may be a head."""
    fresh: Array = field(default_factory=_NO_FLAGS)
    """Which of `points` were seen in the last few seconds."""
    lying: Array = field(default_factory=_NO_POINTS)
    """Those of `points` that are of a body on the floor."""
    resting: Array = field(default_factory=_NO_POINTS)
    """Columns over the parts of beds and seats that were not seen to be empty."""
    pets: Array = field(default_factory=_NO_POINTS)
    """Where a pet may lie still: in a bin, and wherever something of its size is on a place."""
    departed: Array = field(default_factory=_NO_POINTS)
    """Where something of a pet's size was until a moment ago."""
    departed_lately: Array = field(default_factory=_NO_POINTS)
    """Where something of a pet's size was within the last minute."""


@dataclass(frozen=True)
class Held:
    """The box that the gripper's load lies within."""

    in_tool: Array
    """The (4, 4) transform from its centre to the tool. Its z was up when it was gripped."""
    half_size: Array
    supported: bool = False
    """Whether something other than the gripper bears it."""
    mass: float = 0.0
    track: Array | None = None
    """For the handle of a drawer or a door, points (n, 3) along the way that it can go."""
    touched: bool = False
    """Whether something is at the load, away from any surface.

    A hand this near the load cannot be seen as a person.
    """
    front: Articulation | None = None
    """The drawer or the door that `track` belongs to."""
    in_place: bool = False
    """Whether it has only just been gripped, and is still over the spot where it stood."""


@dataclass(frozen=True)
class Situation:
    """The robot's state and its surroundings at one moment, as the checks get them."""

    joints: Array
    """The measured joint positions, in the order of `robot.joints`. Signs are the URDF's."""
    pose: Pose2D = field(default_factory=Pose2D)
    """The base's pose in the map, where the scan fits best."""
    doubt: float = 0.0
    """The metres by which every margin to the map and the site grows, from 0 to about 0.05.

    It is a quarter of what the scan and the pose estimate disagree by, beyond the first 4 cm.
    """
    lost: bool = False
    speed: float = 0.0
    """The speed of the base's outer edge, in m/s."""
    echoes: Array = field(default_factory=_NO_POINTS)
    """The scan: x, y and the height up to which what it met may stand."""
    obstacles: Array = field(default_factory=_NO_POINTS)
    """Depth points that are not on a surface and too few for a person, and the edges of drops."""
    objects: Array = field(default_factory=_NO_POINTS)
    """Depth points on the site's surfaces, and of small things on the floor under the tool."""
    unseen: Array = field(default_factory=_NO_POINTS)
    """Patches of those surfaces that no camera has shown: x, y and the top of what may be there."""
    seen_floor: tuple[float, float] = (math.inf, math.inf)
    """How far the floor has been seen ahead of the base, and behind it."""
    people: People = field(default_factory=People)
    held: Held | None = None
    echoless: bool = False
    """Whether a sector of the scan that could hide a person gives no echo where one is due."""
    looked: Looked = "around"
    """Where the head has seen the floor beside the base, since the base last stood for long."""
    feels: bool = True
    """Whether the arm's drivers report its efforts."""
    handed: Array = field(default_factory=_NO_POINTS)
    """Those of `objects` that are on no surface: the last load, and whatever is now at it."""
    assisting: bool = False
    """Whether it moves after a call for help, with someone who may be anywhere and unwell."""
    cords: Array = field(default_factory=_NO_POINTS)
    """Points along the cords and tubes that vision has seen on the floor."""


@dataclass(frozen=True)
class JointFeedback:
    """What the joints last reported, in the order of `robot.joints`."""

    stamp: float
    positions: Array
    pushback: Array = field(default_factory=partial(np.empty, 0))
    """The efforts of the arm's joints that nothing explains. Empty if the driver reports none."""
    force: float = 0.0
    """The size of `pushback` as a force, in newtons."""


class SensorSource(Protocol):
    """The interface through which the mux reads the sensors."""

    def sensor_fault(self, resource: Resource, now: float) -> Failure | None:
        """Return why a resource cannot be moved safely, if a sensor that guards it is out."""

    @property
    def lost(self) -> str:
        """Why the pose cannot be trusted, if it cannot."""

    def joint_feedback(self) -> JointFeedback: ...

    def situation(self, now: float) -> Situation: ...
