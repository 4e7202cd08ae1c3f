"""What sensors report and drivers obey, as plain data. Stamps are seconds on the bus's clock."""

from dataclasses import dataclass

import numpy as np

from kcare_core.geometry import Array, Pose2D, pixel_rays

MAP_FRAME, ODOM_FRAME = "map", "odom"


@dataclass(frozen=True)
class JointState:
    stamp: float
    names: tuple[str, ...]
    positions: Array
    velocities: Array
    efforts: Array


@dataclass(frozen=True)
class Odometry:
    stamp: float
    frame: str
    """The base's."""
    pose: Pose2D
    """In the odom frame: smooth, but it drifts."""
    linear: float
    angular: float


@dataclass(frozen=True)
class PoseEstimate:
    """The base in the map frame, as localisation has it."""

    stamp: float
    pose: Pose2D


@dataclass(frozen=True)
class PoseGuess:
    """Where someone says that the base is, for localisation to start from."""

    stamp: float
    pose: Pose2D


@dataclass(frozen=True)
class Charge:
    stamp: float
    share: float
    """From 0 to 1, or NaN from a driver that does not say."""
    docked: bool
    """Whether it is charging, or full and on its charger."""


@dataclass(frozen=True)
class Transform:
    """The (4, 4) transform from `child` to `parent`."""

    stamp: float
    parent: str
    child: str
    matrix: Array


@dataclass(frozen=True)
class Frames:
    transforms: tuple[Transform, ...]


@dataclass(frozen=True)
class Scan:
    """Ranges anticlockwise from `angle_min`: as the driver gives them."""

    stamp: float
    frame: str
    angle_min: float
    angle_increment: float
    range_min: float
    range_max: float
    ranges: Array

    def echoes(self, within: float) -> Array:
        """Return the points (n, 3) that it met this near, in the lidar's frame."""
        beams = np.flatnonzero(
            (self.ranges >= self.range_min) & (self.ranges < min(within, self.range_max))
        )
        angles = self.angle_min + self.angle_increment * beams
        return (
            np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) * self.ranges[beams, None]
        )


@dataclass(frozen=True)
class Image:
    """Colour as (height, width, 3) uint8 RGB, or depth as (height, width) float32 metres.

    Depth is measured along the optical axis and is NaN where there is no reading.
    """

    stamp: float
    frame: str
    pixels: Array


@dataclass(frozen=True)
class CameraInfo:
    """A pinhole camera. The centre of the top left pixel is (0, 0)."""

    stamp: float
    frame: str
    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float

    def rays(self, columns: Array, rows: Array) -> Array:
        """Return the (..., 3) points that these pixels show at a depth of 1 m."""
        return pixel_rays(columns, rows, self.fx, self.fy, self.cx, self.cy)


@dataclass(frozen=True)
class Velocity:
    """A base command. A message with no stamp, such as a Twist, gets the time that it arrives."""

    stamp: float
    linear: float
    angular: float


@dataclass(frozen=True)
class Trajectory:
    """Joint motion, cubic between its points, that replaces any earlier one for these joints."""

    stamp: float
    names: tuple[str, ...]
    times: Array
    """(points,), in seconds after `stamp`."""
    positions: Array
    """(points, joints)."""
    velocities: Array
    """(points, joints)."""


@dataclass(frozen=True)
class Grip:
    """Where a gripper's joint is to go, and the most force that it may use."""

    position: float
    force: float


@dataclass(frozen=True)
class Flag:
    """A button, a bumper or a fault."""

    raised: bool


@dataclass(frozen=True)
class Places:
    """Points on the floor, (n, 2)."""

    stamp: float
    frame: str
    points: Array


@dataclass(frozen=True)
class Route:
    """Points (n, 2) of the map that the base is to pass. There are none once it has ended."""

    stamp: float
    points: Array
