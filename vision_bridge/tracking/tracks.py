"""The things that vision knows, each with its id, its cloud, its shape and its best views."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from kcare_core.comms.messages import Detection, Grasp
from kcare_core.geometry import Array, rotation_z
from vision_bridge.shapes import palette
from vision_bridge.shapes.measurement import Measurement
from vision_bridge.tracking.registration import Match

SAME_M = 0.35
"""Further than this from where its like was last seen, a thing is another one."""
STILL_M, ALIKE, SIZE_M = 0.05, 0.6, 0.025
FLAT_M, PIECE_SHARE, INSIDE = 0.05, 0.85, 0.9
MAX_TRACKS, MAX_VIEWS, SURVEY_S = 200, 4, 3.0
OTHER_SIDE_RAD, CLOSER = 0.35, 1.35
"""A view is worth keeping if it is from this much another direction, or this much larger."""


@dataclass
class View:
    picture: Array
    direction: Array
    """From the thing to the camera, of length 1."""
    quality: float
    """Pixels to a metre, times the share of the thing that nothing hides."""
    width: int
    """Of the image, which tells one camera from another."""
    close: bool = False
    """Whether it is from as near as the wrist camera comes."""
    embedding: Array | None = None


@dataclass
class Track:
    id: int
    thing: Measurement
    stamp: float
    name: str = ""
    """What it was last taken for."""
    grasps: tuple[Grasp, ...] = ()
    views: list[View] = field(default_factory=list)
    """The best first."""
    answers: dict[str, bool] = field(default_factory=dict)
    """By name, whether a person said that it is that."""

    @property
    def embeddings(self) -> list[Array]:
        """Of the views that the model has seen."""
        return [view.embedding for view in self.views if view.embedding is not None]

    def add(self, view: View) -> None:
        """Keep a view if it shows what no other does."""
        alike = [
            old
            for old in self.views
            if old.width == view.width and old.direction @ view.direction > math.cos(OTHER_SIDE_RAD)
        ]
        if all(view.quality > CLOSER * old.quality for old in alike):
            others = (old for old in self.views if not any(old is each for each in alike))
            self.views = sorted([view, *others], key=lambda each: -each.quality)[:MAX_VIEWS]

    def has_piece(self, seen: Measurement) -> bool:
        """From afar, a flat thing that is shiny or thin shows in pieces. A close view knows it."""
        box = self.thing.box
        if not (self.thing.whole and self.thing.size[2] < FLAT_M):
            return False
        if seen.size[0] > PIECE_SHARE * self.thing.size[0] or not any(v.close for v in self.views):
            return False
        alike = palette.distances(seen.palette, self.thing.palette) < palette.ALIKE
        return bool(box.contains(seen.points, SIZE_M / 2).mean() > INSIDE and alike.mean() > ALIKE)

    def detection(self, name: str, score: float = 0.0) -> Detection:
        thing, box = self.thing, self.thing.box
        x, y, z = box.centre.tolist()
        seen = name, (x, y, z), box.pose.yaw, thing.whole, score, self.grasps, self.id
        return Detection(*seen, thing.color, thing.size, thing.shape, thing.hollow)

    def move(self, match: Match, stamp: float) -> None:
        """With its grasps."""
        middle, turning = self.thing.box.centre, rotation_z(match.turn)

        def moved(grasp: Grasp) -> Grasp:
            x, y, z = (turning @ (grasp.position - middle) + middle + match.shift).tolist()
            return replace(grasp, position=(x, y, z), yaw=grasp.yaw + match.turn)

        self.grasps = tuple(map(moved, self.grasps))
        self.thing, self.stamp = self.thing.moved(match.shift, match.turn, match.level), stamp


class Tracks:
    def __init__(self) -> None:
        self._tracks: dict[int, Track] = {}
        self._ids = itertools.count(1)

    def find(self, number: int) -> Track | None:
        return self._tracks.get(number)

    def since(self, stamp: float) -> list[Track]:
        """The newest first."""
        recent = (track for track in self._tracks.values() if track.stamp > stamp)
        return sorted(recent, key=lambda track: -track.stamp)

    def identify(self, things: Sequence[Measurement], stamp: float) -> list[Track]:
        """The track of each. Pieces share one. A late frame, or a part of a thing, moves none."""
        known = list(self._tracks.values())
        costs = np.array([[_cost(new, old.thing) for old in known] for new in things], ndmin=2)
        pairs = zip(*linear_sum_assignment(costs), strict=True)
        matched = {row: known[column] for row, column in pairs if costs[row, column] < SAME_M}
        tracks = []
        for index, thing in enumerate(things):
            if track := next((each for each in known if each.has_piece(thing)), None):
                track.stamp = max(track.stamp, stamp)
            elif not (track := matched.get(index)):
                track = Track(next(self._ids), thing, stamp)
                self._tracks[track.id] = track
            elif stamp >= track.stamp and _supersedes(thing, track.thing, stamp - track.stamp):
                if math.dist(thing.box.centre, track.thing.box.centre) > STILL_M:
                    track.views = []  # Nobody saw it move, so it may only look like the same one.
                track.thing, track.stamp, track.grasps = thing, stamp, ()
            tracks.append(track)
        self._tracks = {track.id: track for track in self.since(-math.inf)[:MAX_TRACKS]}
        return tracks


def _supersedes(new: Measurement, old: Measurement, age_s: float) -> bool:
    """Within one survey, the clearest view of a thing counts."""
    if new.whole != old.whole:
        return new.whole
    moved = math.dist(new.box.centre, old.box.centre) > SIZE_M
    return moved or age_s > SURVEY_S or new.visible > old.visible - 0.1


def _cost(new: Measurement, old: Measurement) -> float:
    """SAME_M for two that cannot be one thing."""
    away = math.dist(new.box.centre, old.box.centre)
    if away >= SAME_M or (alike := palette.likeness(new.palette, old.palette)) < ALIKE:
        return SAME_M
    if not (new.whole and old.whole):
        within = max(a.box.contains(b.box.centre, SIZE_M) for a, b in ((new, old), (old, new)))
        return min(away + SAME_M / 2, 0.99 * SAME_M) if within else SAME_M
    unlike = float(np.abs(np.subtract(new.size, old.size)).max())
    if unlike > SIZE_M * (2 if away < STILL_M else 1):
        return SAME_M
    return min(away + unlike + STILL_M * (1 - alike), SAME_M)
