"""What `kcare commission` and `kcare calibrate` write into a robot file."""

from typing import Annotated

from pydantic import Field

from kcare_core.config.files import Strict
from kcare_core.geometry import Array, transform

MAX_SHIFT_M, MAX_TURN_RAD = 0.1, 0.2
"""The largest correction of a camera's pose. A camera that is further off needs a better URDF."""
_Shift = Annotated[float, Field(ge=-MAX_SHIFT_M, le=MAX_SHIFT_M)]
_Turn = Annotated[float, Field(ge=-MAX_TURN_RAD, le=MAX_TURN_RAD)]


class BaseMargins(Strict):
    """The base's measured latency, timeout and braking.

    The safety monitor uses each only where it is worse than the rest of the robot file says.
    """

    latency_s: float = Field(default=0.0, ge=0, le=0.5)
    timeout_s: float = Field(default=0.0, ge=0, le=1.0)
    """How long the base drives on when its commands end."""
    braking: float = Field(default=100.0, ge=0.1)
    runs_on: bool = False
    """Whether the base did not stop at all when its commands ended."""


class ArmMargins(Strict):
    """The arm's measured lag and tracking error."""

    lag_s: float = Field(default=0.0, ge=0, le=0.25)
    tracking_m: float = Field(default=0.0, ge=0, le=0.008)
    """How far the tool strays from its path. The planner's own margins allow for no more."""


class Correction(Strict):
    """The calibrated pose of a camera's optical frame, relative to its pose in the URDF."""

    xyz: tuple[_Shift, _Shift, _Shift]
    rpy: tuple[_Turn, _Turn, _Turn]

    def matrix(self) -> Array:
        """Return the correction as a (4, 4) transform."""
        from transforms3d.euler import euler2mat

        return transform(self.xyz, euler2mat(*self.rpy))
