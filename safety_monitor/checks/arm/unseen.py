"""Check that slows the arm where an object may stand that no camera has shown."""

from kcare_core.config.robot import SafetyConfig
from kcare_core.geometry import Array
from safety_monitor.checks.caps import Cap, cap
from safety_monitor.geometry.sweep import Sweep


def creep_unseen(sweep: Sweep, unseen: Array, patch_m: float, safety: SafetyConfig) -> list[Cap]:
    """Return a cap that keeps the arm at contact speed over the `unseen` patches (x, y, top)."""
    inside = (sweep.column_gaps(unseen, patch_m / 2, 0.0)[1:] < 0).any(axis=1)
    reason = "no camera has shown what is on this surface"
    return [cap(sweep.speeds * inside, safety.contact_speed, reason)]
