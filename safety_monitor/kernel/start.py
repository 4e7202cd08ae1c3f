"""Check that a segment begins where the joints are, so that nothing jumps."""

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.safety_reasons import STARTS_AWAY
from kcare_core.geometry import Array
from safety_monitor.kernel.limits import GroupLimits

JUMP_S = 0.02
"""A start may be off by what a joint's speed or acceleration limit gives in this time."""

State = tuple[Array, Array]
"""The positions and the velocities of a group of joints."""


def away(start: State, present: State, limits: GroupLimits, give: float = 0.0) -> Array:
    """Return which joints start too far from their present position or velocity.

    `give` is extra tolerance for fingers, which by design stand off their command on a load.
    """
    elsewhere = np.abs(start[0] - present[0]) > JUMP_S * limits.velocity + give
    return elsewhere | (np.abs(start[1] - present[1]) > JUMP_S * limits.acceleration)


def check_start(start: State, present: State, limits: GroupLimits, give: float = 0.0) -> None:
    """Raise Failure if any joint starts too far from its present state."""
    if (joints := away(start, present, limits, give)).any():
        joint = limits.names[joints.argmax()]
        raise Failure(Code.UNSAFE, f"{STARTS_AWAY} of {joint}")
