"""Check that the joints follow their commands."""

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array
from safety_monitor.kernel.limits import GroupLimits
from safety_monitor.kernel.start import State

ERROR_S = 0.04
"""A joint may be off by what its speed limit gives in this time."""
LAG_S = 0.1
"""How late a joint's driver may be, unless it was measured to be later."""


def check_tracking(commanded: State, measured: Array, limits: GroupLimits) -> None:
    """Raise Failure with HW_FAULT if a joint is too far from its commanded position."""
    errors, lag_s = np.abs(measured - commanded[0]), max(LAG_S, limits.lag_s + ERROR_S)
    if (off := errors > ERROR_S * limits.velocity + lag_s * np.abs(commanded[1])).any():
        joint = int(off.argmax())
        raise Failure(
            Code.HW_FAULT, f"{limits.names[joint]} is {errors[joint]:.3f} from where it was sent"
        )
