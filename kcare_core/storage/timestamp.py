"""A point in time by two clocks: the calendar, which can step, and one that cannot."""

import ctypes
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

SIMULATION = "simulation"
"""The `boot` of simulated time."""
_TIME_ERROR, _TIMEX_BYTES = 5, 256


class Timestamp(NamedTuple):
    """A point in time, as both a calendar date and a monotonic uptime."""

    date: float
    """Seconds since 1970."""
    boot: str
    """The id of the boot. Two uptimes can be compared only if it is the same."""
    uptime_s: float
    synchronised: bool
    """Whether a time service has synchronised the date."""


def system_timestamp() -> Timestamp:
    """Return the current Timestamp from the system's clocks."""
    state = ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(_TIMEX_BYTES))
    uptime_s = time.clock_gettime(time.CLOCK_BOOTTIME)
    return Timestamp(time.time(), _boot_id(), uptime_s, 0 <= state < _TIME_ERROR)


@cache
def _boot_id() -> str:
    return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
