"""What the arm is asked to reach, and the plan that it gets."""

import math
from dataclasses import dataclass

from kcare_core.geometry import Array, Box
from kcare_core.model.load import Load

Leg = Array
"""Waypoints (n, joints) of one smooth motion, from rest to rest."""
PLAY_RAD = 0.12
"""How far a grasp from the side may be off its heading."""


@dataclass(frozen=True)
class Target:
    """A pose for the tool in the map frame, and how to approach it."""

    position: Array
    pitch: float
    yaw: float | None
    """The tool's heading, or None if any will do. Half a turn more is the same grasp."""
    back_m: float
    """The approach starts this far back along the tool, or straight above with `from_above`."""
    from_above: bool = False
    aside_m: float = 0.0
    """The approach's starting offset along the tool's x, for a better view from the wrist."""
    then: Array | None = None
    """Points (n, 3) that the tool must then pass through, drawing back from the last."""
    raised_m: float = 0.0
    """How far `position` is above the grasp that the cameras give."""
    least_m: float = 0.0
    """The least distance between the base's centre and the target."""
    opening: float | None = None
    """The gap between the fingers on the approach, or None for fully open."""
    play: float = math.inf
    """How far the heading may be from `yaw`. If finite, the tool points away from the shoulder."""
    held: Array | None = None
    """The point of the tool's frame that goes to `position`, if not its centre."""
    grasp: int = 0
    """The index of this grasp among the object's grasps."""
    load: Load | None = None
    """What the tool will hold there, and must then be able to bring in."""
    roll: float = 0.0
    """The tool's turn about its approach. At 0, the fingers close level."""

    @property
    def rank(self) -> tuple[float, float, bool]:
        """Equal for targets that are as good as each other, so that none is worth a drive."""
        return self.pitch, self.least_m, self.from_above and math.isfinite(self.play)

    def turn_to(self, yaw: float) -> float:
        """Return the least turn that gives the fingers another heading, or 0 if any will do."""
        return 0.0 if self.yaw is None else math.remainder(yaw - self.yaw, math.pi)


@dataclass(frozen=True)
class Reach:
    """A planned path to a target.

    `hover` is where the final approach starts, and `goal` is where it ends. Both are (4, 4) poses
    in the base frame.
    """

    target: Target
    legs: list[Leg]
    """The path to `hover`."""
    hover: Array
    goal: Array
    way_in: Leg
    """The path from `hover` to `goal`, as it was first planned."""


@dataclass(frozen=True)
class Surroundings:
    """The arm's obstacles: boxes in the map frame, with their sideways margins."""

    fixed: tuple[Box, ...]
    approached: tuple[Box, ...] = ()
    """What the arm is about to grasp, and avoids until the final approach."""
    beside: tuple[Box, ...] = ()
    """Its neighbours, also avoided only until the final approach, which vision has checked."""
    shunned: tuple[Box, ...] = ()
    """What a path avoids if it can, since it may be a person, and may have gone by then."""
