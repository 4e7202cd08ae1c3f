"""The robot file's detectors in order. Each stands in for those before it that fail."""

import contextlib
from collections.abc import Sequence

from kcare_core import privacy
from kcare_core.codes import Code, Failure
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array
from vision_bridge.detectors.color import ColorDetector
from vision_bridge.detectors.local import LocalDetector
from vision_bridge.detectors.port import Detector, Region
from vision_bridge.detectors.visionserve import VisionServeDetector

REST_S = 30.0
"""A detector that has failed is left out for this long, if another can stand in."""


class Chain:
    def __init__(self, setup: Setup) -> None:
        """Raises ConfigError."""
        site, vision = setup.site, setup.robot.vision
        setup.check_privacy()
        served = "visionserve" in vision.detectors
        self.sends_out = served and not privacy.on_robot(vision.visionserve.url)
        every: dict[str, Detector] = {
            "color": ColorDetector(site),
            "local": LocalDetector(site, vision.local),
            "visionserve": VisionServeDetector(site, vision.visionserve),
        }
        self._detectors = {name: every[name] for name in vision.detectors}
        self._failed: dict[str, tuple[float, str]] = {}

    def warm_up(self) -> None:
        """A failure here shows at the first look."""
        with contextlib.suppress(Failure):
            next(iter(self._detectors.values())).warm_up()

    def detect(
        self, color: Array, names: Sequence[str], now: float, private: str = ""
    ) -> tuple[list[Region], str]:
        """And what to tell, if a detector stood in for another. Raises Failure if all fail.

        An image of a `private` room stays on the robot.
        """
        if not names:
            return [], ""
        problems: list[str] = []
        for index, (name, detector) in enumerate(self._detectors.items(), 1):
            if private and name == "visionserve":
                problems.append(f"the {name} detector gets no image of the {private}")
                continue
            last = index == len(self._detectors)
            if last or name not in self._failed or now - self._failed[name][0] > REST_S:
                try:
                    regions = detector.detect(color, names)
                except Failure as failure:
                    self._failed[name] = now, f"the {name} detector failed: {failure.message}"
                else:
                    self._failed.pop(name, None)
                    stand_in = [f"the {name} detector stood in"] * bool(problems)
                    return regions, "; ".join(problems + stand_in)
            problems.append(self._failed[name][1])
        raise Failure(Code.PERCEPTION_UNAVAILABLE, "; ".join(problems))
