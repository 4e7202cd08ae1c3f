"""A gripper that holds a handle moves slowly, and only the way that its drawer or door can."""

import numpy as np

from kcare_core.codes import Code, Failure
from safety_monitor.checks.caps import Cap, cap
from safety_monitor.shape import squared_distances
from safety_monitor.situation import ON_TRACK_M, Held
from safety_monitor.sweep import Sweep

SPEED_M_S = 0.09


def keep_to_track(sweep: Sweep, held: Held | None) -> list[Cap]:
    if held is None or held.track is None:
        return []
    away = squared_distances(sweep.tool, held.track).min(axis=1)
    if np.any((away[1:] > ON_TRACK_M**2) & (np.diff(away) > 0)):
        raise Failure(Code.UNSAFE, "the gripper would force the handle out of its way")
    return [cap(sweep.tool_speeds, SPEED_M_S, "the gripper holds a handle")]
