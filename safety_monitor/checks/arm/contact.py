"""Check of intended contact: the fingers and their load may touch a place, slowly and not far."""

from dataclasses import dataclass

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.config.robot import SafetyConfig
from kcare_core.geometry import Array
from safety_monitor.checks.caps import Cap, cap
from safety_monitor.geometry.sweep import NOTICED_M, THE_FLOOR, Sweep

BUDGET_M = 0.1
"""How far the tool may travel from where a contact began.

The monitor may take a load for larger than it is, and so detect contact this much too early.
"""
FINGERS_DEEP_M, FLOOR_DEEP_M = 0.03, 0.006
"""How far the fingers may be sent into a place, and into the floor, whose height is known."""
PRESSING = 0.35
"""The share of `contact_speed` that is left in contact, so that a force is felt in time."""
FORGOTTEN_S = 3.0
"""Contact that begins again within this time draws on the same budget."""


@dataclass(frozen=True)
class Touch:
    """An ongoing contact: where the tool was when it began, and when it last touched."""

    entry: Array
    stamp: float


def check_contact(
    sweep: Sweep, touch: Touch | None, safety: SafetyConfig
) -> tuple[list[Cap], Touch | None]:
    """Return speed caps for contact with the site's places, and the updated `touch`.

    Raises Failure if the fingers would go too deep, or the contact too far.
    """
    caps, touching = [], np.zeros(len(sweep.tool), bool)
    for proximity in sweep.proximities:
        if proximity.intended:
            gaps = proximity.gaps
            closing = sweep.closing(gaps[:, None])[:, 0]
            deepest = FLOOR_DEEP_M if proximity.other == THE_FLOOR else FINGERS_DEEP_M
            if not proximity.load and np.any((gaps[1:] < -deepest) & (closing > 0)):
                raise Failure(Code.UNSAFE, f"{proximity.part} would go through {proximity.other}")
            # A part that slides along in contact is as slow as one that comes to it.
            sliding = (gaps[1:] < 0) & (closing > -sweep.speeds / 4)
            limits = np.interp(gaps[1:], (0, NOTICED_M / 3), (PRESSING, 1)) * safety.contact_speed
            reason = f"{proximity.part} is at {proximity.other}"
            caps.append(cap(closing, limits, reason))
            caps.append(cap(sweep.tool_speeds * sliding, safety.contact_speed, reason))
            touching[1:] |= sliding
    return caps, check_contact_budget(sweep, touching, touch, BUDGET_M, "the furniture")


def check_contact_budget(
    sweep: Sweep, touching: Array, touch: Touch | None, budget: float, what: str
) -> Touch | None:
    """Return the updated contact. Raises Failure if it leads over `budget` metres from its start.

    `touching` says which of the sweep's poses are in contact.
    """
    now = sweep.path.stamp
    if not touching.any():
        return touch if touch and now - touch.stamp < FORGOTTEN_S else None
    entry = touch.entry if touch else sweep.tool[touching.argmax()]
    away = np.linalg.norm(sweep.tool - entry, axis=1)
    if np.any(touching[1:] & (away[1:] > budget) & (np.diff(away) > 0)):
        raise Failure(Code.UNSAFE, f"the gripper would push along {what} for over {budget:g} m")
    return Touch(entry, now)
