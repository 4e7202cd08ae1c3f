"""Sensor readings and driver commands, as plain data. Stamps are seconds on the bus's clock."""

from dataclasses import dataclass, field

import numpy as np

from kcare_core.geometry import Array, Pose2D, pixel_rays

MAP_FRAME, ODOM_FRAME = "map", "odom"


@dataclass(frozen=True)
class JointState:
    """The measured positions, velocities and efforts of the named joints."""

    stamp: float
    names: tuple[str, ...]
    positions: Array
    velocities: Array
    efforts: Array


@dataclass(frozen=True)
class Odometry:
    """The base's pose by dead reckoning, and its velocity in m/s and rad/s."""

    stamp: float
    frame: str
    """The name of the base's frame."""
    pose: Pose2D
    """The pose in the odom frame, which is smooth but drifts."""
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
    spread: float = 1.0
    """How far off it may be, as a share of the 0.5 m and 15° that rviz2 allows a guess."""


@dataclass(frozen=True)
class Charge:
    """The battery's state."""

    stamp: float
    share: float
    """The charge from 0 to 1, or NaN if the driver does not report it."""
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
    """The transforms of one `tf` message."""

    transforms: tuple[Transform, ...]


@dataclass(frozen=True)
class Scan:
    """A lidar scan, with its ranges anticlockwise from `angle_min`, as the driver gives them."""

    stamp: float
    frame: str
    angle_min: float
    angle_increment: float
    range_min: float
    range_max: float
    ranges: Array

    def echoes(self, within: float) -> Array:
        """Return the (n, 3) points hit nearer than `within` metres, in the lidar's frame."""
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
    """The time of each point in seconds after `stamp`, (points,)."""
    positions: Array
    """The joint positions, (points, joints)."""
    velocities: Array
    """The joint velocities, (points, joints)."""


@dataclass(frozen=True)
class Grip:
    """Where a gripper's joint is to go, and the most force that it may use."""

    position: float
    force: float


@dataclass(frozen=True)
class Flag:
    """The on or off state of a button, a bumper or a fault."""

    raised: bool


@dataclass(frozen=True)
class Places:
    """Points on the floor, (n, 2)."""

    stamp: float
    frame: str
    points: Array
    heights: Array = field(default_factory=lambda: np.empty(0))
    """The height of what stands at each point, or none if that is not known."""


@dataclass(frozen=True)
class Route:
    """The (n, 2) map points that the base is to pass. It is empty once the drive has ended."""

    stamp: float
    points: Array
