"""The requests to the vision bridge, and what it has seen. Positions are in the map frame."""

from dataclasses import dataclass, field

import numpy as np

from kcare_core.comms.messages import Outcome
from kcare_core.geometry import Array, Box, Pose2D

WORTH_A_QUESTION = 0.02
"""A thing whose name has a lower score may get a closer look, and is else not the one."""


@dataclass(frozen=True)
class LookRequest:
    """Look through the `head` or `wrist` camera, at a frame taken after this request."""

    camera: str
    names: tuple[str, ...] = ()
    """The objects and people to look for."""
    cloud: bool = False
    """Whether to send the depth points too."""
    pixel: tuple[int, ...] = ()
    """A column and a row. The cloud is then the one point that it shows, if it has a depth."""
    things: bool = False
    """Whether to tell of the things that have none of the names too."""
    within: tuple[float, ...] = ()
    """The fields of a Box in which to look for the names, where nothing stands on a surface."""
    id: int = 0
    """A thing that was seen before, to find again as tracking does, in place of any names."""
    codes: bool = False
    """Whether to read printed codes instead. Each is a detection with its text as the name."""


@dataclass(frozen=True)
class Grasp:
    """Where the tool centre would hold an object."""

    position: tuple[float, float, float]
    pitch: float
    """How far below the horizontal the tool points."""
    yaw: float
    """The heading of the tool's approach."""
    any_yaw: bool
    """Whether the object is round, so that every heading is as good."""
    width: float
    opening: float = 0.0
    """How far apart the fingers are on their way in."""
    roll: float = 0.0
    """The tool's turn about its approach. At 0, the fingers close level."""


@dataclass(frozen=True)
class Detection:
    """A thing as it was measured, or a person."""

    name: str
    """Empty for a thing that has none of the names that were looked for."""
    position: tuple[float, float, float]
    """The centre of the thing's box, or of a person's chest."""
    yaw: float
    """The heading of the box's longer side, up to half a turn."""
    whole: bool
    """False if the image's edge or the robot cuts it off. It then has no grasps."""
    score: float
    grasps: tuple[Grasp, ...] = ()
    """Best first."""
    id: int = 0
    """The same for as long as vision takes it for the same thing."""
    color: str = ""
    """Its plain name, as the camera sees it."""
    size: tuple[float, float, float] = (0.0, 0.0, 0.0)
    shape: str = "box"
    """`box`, `cylinder` or `sphere`, whichever is the nearest."""
    hollow: bool = False
    """Whether it is open at the top, and so may spill."""
    upright: bool = True
    """False if it lies otherwise than the site describes it."""
    sure: bool = True
    """False if the name is in doubt, so that a closer look or a question is due."""

    @property
    def box(self) -> Box:
        (x, y, z), (depth, width, height) = self.position, self.size
        return Box(Pose2D(x, y, self.yaw), depth, width, z - height / 2, z + height / 2)


@dataclass(frozen=True)
class Seen:
    """What one frame showed of the things that were looked for in it."""

    stamp: float
    camera: str
    base: Pose2D
    names: tuple[str, ...]
    detections: tuple[Detection, ...]


@dataclass(frozen=True)
class TrackRequest:
    """Follow a detection in every frame, for a while. An `id` of 0 ends that."""

    id: int


@dataclass(frozen=True)
class LabelRequest:
    """Asks for a thing's picture, and may tell what a person answered about it."""

    id: int
    name: str = ""
    answer: str = ""
    """`yes` or `no`, to whether the thing is what they call `name`."""


@dataclass(frozen=True, kw_only=True)
class Portrait(Outcome):
    """The best view of a thing, for a person and for the model."""

    jpeg: bytes = b""
    """Empty if the thing stands in a private room."""
    model: str = ""
    embedding: Array = field(default_factory=lambda: np.empty(0))
    """Empty if no model is loaded."""


@dataclass(frozen=True)
class Example:
    """A thing that a person said is, or is not, what they call by a name."""

    name: str
    matches: bool
    model: str
    embedding: Array


@dataclass(frozen=True)
class Examples:
    examples: tuple[Example, ...]


@dataclass(frozen=True, kw_only=True)
class Sighting(Outcome):
    """What one frame showed."""

    stamp: float = 0.0
    base: Pose2D = field(default_factory=Pose2D)
    """The pose estimate that placed all this in the map. Undo it to cancel its error."""
    detections: tuple[Detection, ...] = ()
    cloud: Array = field(default_factory=lambda: np.empty((0, 3), np.float32))
    """(points, 3) float32, thinned, without the robot itself."""
    skin: Array = field(default_factory=lambda: np.empty((0, 3), np.float32))
    """The points of the cloud that have the colour of skin."""
