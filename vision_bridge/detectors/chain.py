"""The robot file's detectors in order, each a fallback for those before it."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.config import privacy_rules
from kcare_core.config.setup import Setup
from kcare_core.costs import cost_s
from kcare_core.geometry import Array
from vision_bridge.detectors.color import ColorDetector
from vision_bridge.detectors.local import LocalDetector
from vision_bridge.detectors.naming import Namer, load_namer
from vision_bridge.detectors.port import Detector, Region

REST_S = 30.0
"""A detector that has failed is left out for this long, if another can stand in."""


@dataclass(frozen=True)
class Detected:
    """The regions that a detector found in an image, and how they were found."""

    regions: list[Region] = field(default_factory=list)
    notice: str = ""
    """The message to report, if a detector stood in for another."""
    names_things: bool = False
    """Whether the regions name things too, and not only people and spills."""
    namer: Namer | None = None
    cost_s: float = 0.0


class Chain:
    """Runs the first of the configured detectors that works."""

    def __init__(self, setup: Setup) -> None:
        """Create the configured detectors, without loading their models. Raises ConfigError."""
        self._site, vision = setup.site, setup.robot.vision
        setup.check_privacy()
        served, self._model = "visionserve" in vision.detectors, vision.siglip.model
        self.sends_images_off_robot = served and not privacy_rules.on_robot(vision.visionserve.url)
        self._colors = ColorDetector(setup.site)
        every: dict[str, Detector] = {
            "siglip": self._colors,
            "color": self._colors,
            "local": LocalDetector(setup.site, vision.local),
        }
        if served:  # Its client is an optional dependency.
            from vision_bridge.detectors.visionserve import VisionServeDetector

            every["visionserve"] = VisionServeDetector(setup.site, vision.visionserve)
        self._detectors: dict[str, Detector] = {name: every[name] for name in vision.detectors}
        self._failed: dict[str, tuple[float, str]] = {}
        self.namer: Namer | None = None
        """The SigLIP namer, once its model is loaded."""

    @property
    def lacks_only_model(self) -> bool:
        """Whether SigLIP is the only detector that has failed."""
        return set(self._failed) == {"siglip"}

    def warm_up(self) -> None:
        """Load the first detector. A failure is ignored here, and shows at the first look."""
        with contextlib.suppress(Failure):
            name, detector = next(iter(self._detectors.items()))
            self._load() if name == "siglip" else detector.warm_up()

    def needs_full_resolution(self) -> bool:
        """Whether a model will name things, and so needs a camera's largest images."""
        return bool(self.namer)

    def detect(self, color: Array, names: Sequence[str], now: float, private: str = "") -> Detected:
        """Return what the first working detector finds. Raises Failure if all fail.

        An image of a `private` room stays on the robot.
        """
        if not names:
            return Detected()
        problems: list[str] = []
        for index, name in enumerate(self._detectors, 1):
            if private and name == "visionserve":
                problems.append(f"the {name} detector gets no image of the {private}")
                continue
            last = index == len(self._detectors)
            if last or name not in self._failed or now - self._failed[name][0] > REST_S:
                try:
                    return self._detect_by(name, color, names, problems)
                except Failure as failure:
                    self._failed[name] = now, f"the {name} detector failed: {failure.message}"
            problems.append(self._failed.pop(name)[1] if name == "color" else self._failed[name][1])
        raise Failure(Code.PERCEPTION_UNAVAILABLE, "; ".join(problems))

    def by_color(self, color: Array, names: Sequence[str]) -> Detected:
        """Return the people who have these names' clothes. Other detectors take anyone for them."""
        return Detected(self._colors.detect(color, names))

    def _detect_by(
        self, name: str, color: Array, names: Sequence[str], problems: list[str]
    ) -> Detected:
        namer = self._load() if name == "siglip" else None
        if name == "color" and (
            unknown := [each for each in names if not self._colors.knows(each)]
        ):
            problem = f"the site does not describe the {unknown[0]}"
            raise Failure(Code.PERCEPTION_UNAVAILABLE, problem)
        regions, outside = (
            self._detectors[name].detect(color, names),
            name in ("local", "visionserve"),
        )
        self._failed.pop(name, None)
        notice = "; ".join([*problems, f"the {name} detector stood in"]) if problems else ""
        return Detected(regions, notice, outside, namer, cost_s(name) if outside else 0.0)

    def _load(self) -> Namer:
        try:
            self.namer = load_namer(self._model)
        except ConfigError as error:
            raise Failure(Code.PERCEPTION_UNAVAILABLE, str(error)) from error
        return self.namer
