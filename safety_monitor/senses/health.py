"""Telling a sensor that works from one that is silent, frozen or sending bad data."""

import math
from dataclasses import dataclass

import numpy as np

from kcare_core.geometry import Array
from safety_monitor.kernel.form import MAX_LEAD_S

SILENT_S = 0.45
"""How much longer than its period a sensor may be silent. A loaded process stalls up to 0.3 s."""
REPEATS = 3
"""Noise never repeats, so this many equal readings in a row are one that is stuck."""


@dataclass
class SensorHealth:
    """The health of one sensor topic, judged by the stamps and the content of its readings."""

    topic: str
    period_s: float
    stamp: float = -math.inf
    """The stamp of the newest good reading."""
    _problem: str = ""
    _last: bytes = b""
    _repeats: int = 0

    def admit(self, stamp: float, now: float, defect: str, noisy: Array | None = None) -> bool:
        """Record a reading, and return whether it can be used.

        `garbage` says what is wrong with its content, if anything. `noisy` is its data, which
        should never repeat exactly.
        """
        content = b"" if noisy is None else np.ascontiguousarray(noisy).tobytes()
        self._repeats = self._repeats + 1 if content and content == self._last else 1
        self._last = content
        if not stamp <= now + MAX_LEAD_S:
            self._problem = "is stamped in the future"
        elif defect:
            self._problem = defect
        elif self._repeats >= REPEATS:
            self._problem = "is frozen"
        else:
            self._problem = ""
            newer, self.stamp = stamp > self.stamp, max(stamp, self.stamp)
            return newer and self._repeats == 1
        return False

    def sensor_fault(self, now: float) -> str:
        """Return why the sensor cannot be used now, or "" if it works."""
        if self._problem:
            return f"{self.topic} {self._problem}"
        return f"{self.topic} is silent" if now - self.stamp > self.period_s + SILENT_S else ""
