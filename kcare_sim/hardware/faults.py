"""Ways for the simulated sensors and drivers to go wrong. Tests and benchmarks set them."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from kcare_core.comms.bus import Publisher
from kcare_core.geometry import Pose2D

Mode = Literal["silent", "frozen", "garbage"]


@dataclass
class Faults:
    """The faults that are injected now. They can be changed during a run."""

    sensors: dict[str, Mode] = field(default_factory=dict)
    """The faulty sensors, by topic. A frozen one repeats with new stamps, and garbage is all NaN.
    """
    pose_error: Pose2D = field(default_factory=Pose2D)
    """Where localisation puts the robot, seen from where it is."""
    light: float = 1.0
    """How bright the colour images are, against daylight."""
    grain: float = 0.0
    """The standard deviation of extra noise in the colour images, from 0 to 1."""
    raised: set[str] = field(default_factory=set)
    """The topics of the stop inputs that are pressed, and of the drivers that have a fault."""


class FaultyPublisher:
    """A sensor's publisher that drops, freezes or spoils its readings as `Faults` says."""

    def __init__(self, publisher: Publisher[Any], topic: str, faults: Faults) -> None:
        self._publisher, self._topic, self._faults = publisher, topic, faults
        self._last: Any = None

    @property
    def wanted(self) -> bool:
        return self._publisher.wanted

    def publish(self, reading: Any) -> None:
        mode = self._faults.sensors.get(self._topic)
        if mode == "frozen" and self._last:
            reading = replace(self._last, stamp=reading.stamp)
        elif mode == "garbage":
            arrays = {k: v for k, v in vars(reading).items() if isinstance(v, np.ndarray)}
            reading = replace(reading, **{k: v * np.nan for k, v in arrays.items()})
        self._last = reading
        if mode != "silent":
            self._publisher.publish(reading)
