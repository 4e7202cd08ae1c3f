"""What `kcare commission` and `kcare calibrate` write into a robot file."""

from typing import Annotated

from pydantic import Field

from kcare_core.config.files import Strict
from kcare_core.geometry import Array, transform

MAX_SHIFT_M, MAX_TURN_RAD = 0.1, 0.2
"""A camera that is further than this from the URDF needs a better URDF."""
_Shift = Annotated[float, Field(ge=-MAX_SHIFT_M, le=MAX_SHIFT_M)]
_Turn = Annotated[float, Field(ge=-MAX_TURN_RAD, le=MAX_TURN_RAD)]


class BaseMargins(Strict):
    """The monitor takes each only where it is worse than the rest of the file says."""

    latency_s: float = Field(default=0.0, ge=0, le=0.5)
    timeout_s: float = Field(default=0.0, ge=0, le=1.0)
    """How long the base drives on when its commands end."""
    braking: float = Field(default=100.0, ge=0.1)
    runs_on: bool = False
    """Whether it did not stop at all."""


class ArmMargins(Strict):
    lag_s: float = Field(default=0.0, ge=0, le=0.25)
    tracking_m: float = Field(default=0.0, ge=0, le=0.008)
    """How far the tool strays from its path. The planner's own margins allow for no more."""


class Correction(Strict):
    """Where a camera's optical frame is, seen from where the URDF has it."""

    xyz: tuple[_Shift, _Shift, _Shift]
    rpy: tuple[_Turn, _Turn, _Turn]

    def matrix(self) -> Array:
        from transforms3d.euler import euler2mat

        return transform(self.xyz, euler2mat(*self.rpy))
