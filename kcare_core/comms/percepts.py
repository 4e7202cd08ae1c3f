"""The requests to the vision bridge, and what it has seen. Positions are in the map frame."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from kcare_core.comms.messages import Outcome
from kcare_core.geometry import Array, Box, Pose2D

MIN_QUESTION_SCORE = 0.02
"""The least score of a name at which the robot asks whether a thing is the one meant.

A thing with a lower score may get a closer look, and is otherwise rejected.
"""
Posture = Literal["standing", "seated", "lying", "fallen"]
"""Someone who is `lying` is on a bed or a sofa. Someone who has `fallen` is on the floor."""
HARMLESS = "no person"
"""The name of a shape on the floor that vision is sure is laundry, a pet or the like."""


@dataclass(frozen=True)
class LookRequest:
    """A request to look through the `head` or `wrist` camera, at a frame taken after it."""

    camera: str
    names: tuple[str, ...] = ()
    """The objects and people to look for."""
    cloud: bool = False
    """Whether to send the depth points too."""
    pixel: tuple[int, ...] = ()
    """A column and a row. The cloud is then only that pixel's point, if it has a depth."""
    things: bool = False
    """Whether to also report the things that match none of the names."""
    within: tuple[float, ...] = ()
    """The fields of a Box in which to look for the names, where nothing stands on a surface."""
    id: int = 0
    """The id of a thing seen before, to find again as tracking does, in place of any names."""
    codes: bool = False
    """Whether to read printed codes instead. Each is a detection with its text as the name."""
    people: bool = False
    """Whether to also report anyone in sight. Each is a detection with a Posture as the name."""
    guess: bool = False
    """Whether to also look for the likeliest common name of each thing."""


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
    """The tool's rotation about its approach axis. At 0, the fingers close horizontally."""


@dataclass(frozen=True)
class Detection:
    """A thing as it was measured, or a person."""

    name: str
    """The name that it matched, or empty if it matched none that were looked for."""
    position: tuple[float, float, float]
    """The centre of the thing's box, or of a person's chest."""
    yaw: float
    """The heading of the box's longer side, up to half a turn."""
    whole: bool
    """Whether it is not cut off by the image's edge or the robot. If it is, it has no grasps."""
    score: float
    grasps: tuple[Grasp, ...] = ()
    """The ways to grasp it, best first."""
    id: int = 0
    """A number that stays the same for as long as vision takes it for the same thing."""
    color: str = ""
    """The plain name of its colour, as the camera sees it."""
    size: tuple[float, float, float] = (0.0, 0.0, 0.0)
    shape: str = "box"
    """`box`, `cylinder` or `sphere`, whichever is the nearest."""
    hollow: bool = False
    """Whether it is open at the top, and so may spill."""
    upright: bool = True
    """Whether it stands the way that the site describes it."""
    sure: bool = True
    """Whether the name is certain. If not, a closer look or a question is due."""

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
    """A request to follow a detection in every frame for a while. An `id` of 0 ends that."""

    id: int


@dataclass(frozen=True)
class LabelRequest:
    """A request for a thing's picture, which may also carry a person's answer about it."""

    id: int
    name: str = ""
    answer: str = ""
    """`yes` or `no`, to whether the thing is what they call `name`, or `withdrawn`."""


@dataclass(frozen=True, kw_only=True)
class Portrait(Outcome):
    """The best view of a thing, as a picture for a person and an embedding for the model."""

    jpeg: bytes = b""
    """The picture, or empty if the thing is in a private room."""
    model: str = ""
    embedding: Array = field(default_factory=lambda: np.empty(0))
    """The picture's embedding, or empty if no model is loaded."""


@dataclass(frozen=True)
class RecallRequest:
    """A request for where something of a name was last seen."""

    name: str


@dataclass(frozen=True, kw_only=True)
class Recollection(Outcome):
    """The places with something that may have a name, likeliest first, and the likeliest thing."""

    places: tuple[str, ...] = ()
    chances: tuple[float, ...] = ()
    age_s: float = 0.0
    jpeg: bytes = b""


@dataclass(frozen=True)
class Example:
    """A thing that a person said is, or is not, what they call by a name."""

    name: str
    matches: bool
    model: str
    embedding: Array


@dataclass(frozen=True)
class Examples:
    """The examples that people have given."""

    examples: tuple[Example, ...]


@dataclass(frozen=True, kw_only=True)
class Sighting(Outcome):
    """The reply to a LookRequest: the detections and depth points of one frame."""

    stamp: float = 0.0
    base: Pose2D = field(default_factory=Pose2D)
    """The pose estimate that placed all this in the map. Undo it to cancel its error."""
    detections: tuple[Detection, ...] = ()
    cloud: Array = field(default_factory=lambda: np.empty((0, 3), np.float32))
    """The thinned depth points, (n, 3) float32, without those on the robot itself."""
    skin: Array = field(default_factory=lambda: np.empty((0, 3), np.float32))
    """The points of the cloud that have the colour of skin."""
