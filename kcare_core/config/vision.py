"""The `vision` section of a robot file."""

from typing import Annotated, Literal

from pydantic import Field

from kcare_core.config.files import AnyCase, Strict


class VisionServe(Strict):
    """The settings of the `visionserve` detector, which runs on a server."""

    url: str = Field(default="http://localhost:11435", pattern=r"^https?://\S+$")
    model: str = "grounded-sam"
    threshold: float = Field(default=0.3, gt=0, lt=1)
    timeout_s: float = Field(default=20.0, gt=0, le=120)
    """The time limit for one look, including a cold start and any waits for a busy server."""


class LocalModel(Strict):
    """The settings of the `local` detector."""

    model: str = "google/owlvit-base-patch32"
    """A name on the Hugging Face hub, or a folder."""
    threshold: float = Field(default=0.1, gt=0, lt=1)
    timeout_s: float = Field(default=60.0, gt=0, le=600)
    """The time limit for one look, which may have to wait for the model to load."""


class SiglipConfig(Strict):
    """The settings of the `siglip` detector."""

    model: str = "google/siglip2-base-patch16-224"
    """A name on the Hugging Face hub, or a folder."""
    timeout_s: float = Field(default=90.0, gt=0, le=600)
    """The time limit for one look, which may have to wait for the model to load."""


Detector = Annotated[Literal["siglip", "color", "local", "visionserve"], AnyCase]


class VisionConfig(Strict):
    """The choice of object detectors, and their settings."""

    detectors: tuple[Detector, ...] = Field(default=("siglip", "color"), min_length=1)
    """The detectors in order of preference. Each is the fallback for those before it."""
    tracks: bool = True
    """Whether a grasp follows its object."""
    siglip: SiglipConfig = SiglipConfig()
    visionserve: VisionServe = VisionServe()
    local: LocalModel = LocalModel()

    @property
    def patience_s(self) -> float:
        """How long the detectors may take over one frame."""
        return sum(getattr(self, name).timeout_s for name in self.detectors if name != "color")
