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
    """A pose for the tool in the map frame, and the way in."""

    position: Array
    pitch: float
    yaw: float | None
    """None if any will do. The fingers are alike, so half a turn more is the same."""
    back_m: float
    """The approach starts this far back along the tool, or straight above with `from_above`."""
    from_above: bool = False
    aside_m: float = 0.0
    """And this far along the tool's x, which gives the wrist camera a better view."""
    then: Array | None = None
    """Points (n, 3) that the tool must go on through, and draw back from the last of."""
    raised_m: float = 0.0
    """How far `position` is above the grasp that the cameras give."""
    least_m: float = 0.0
    """The middle of the base must be this far from it."""
    opening: float | None = None
    """How far apart the fingers are on the way in, if not as far as they go."""
    play: float = math.inf
    """If this is finite, the tool heads away from the shoulder, and so near to `yaw`."""
    held: Array | None = None
    """The point of the tool's frame that goes to `position`, if not its centre."""
    grasp: int = 0
    """Which of its object's grasps it is."""
    load: Load | None = None
    """What the tool will hold there, and must then be able to bring in."""
    roll: float = 0.0
    """The tool's turn about its approach. At 0, the fingers close level."""

    def turn_to(self, yaw: float) -> float:
        """The least turn that gives the fingers another heading, if theirs matters."""
        return 0.0 if self.yaw is None else math.remainder(yaw - self.yaw, math.pi)


@dataclass(frozen=True)
class Reach:
    """A way to a target. Poses are (4, 4), in the base frame."""

    target: Target
    legs: list[Leg]
    """To `hover`."""
    hover: Array
    goal: Array
    way_in: Leg
    """From `hover` to `goal`, as it was when the way was planned."""


@dataclass(frozen=True)
class Surroundings:
    """Boxes in the map frame, with their sideways margins."""

    fixed: tuple[Box, ...]
    approached: tuple[Box, ...] = ()
    """What the arm keeps away from on its way, but is about to take hold of."""
    beside: tuple[Box, ...] = ()
    """The same for its neighbours, which vision has checked the last approach against."""
