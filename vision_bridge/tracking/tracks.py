"""The things that vision knows, each with its id, its cloud, its shape and its best views."""

import itertools
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial import cKDTree

from kcare_core.comms.percepts import Detection, Grasp
from kcare_core.geometry import Array, rotation_z
from vision_bridge.shapes import palette
from vision_bridge.shapes.measurement import Measurement
from vision_bridge.tracking.registration import Match

SAME_M = 0.35
"""The furthest that an object may be from where it was last seen, and keep its track."""
STILL_M, ALIKE, SIZE_M = 0.05, 0.6, 0.025
FLAT_M, PIECE_SHARE, BULK_SHARE, INSIDE = 0.05, 0.85, 0.6, 0.9
STAYS_S, SMALLEST_MEMBER_M = 120.0, 0.04
TALL_M, TOP_M, UPRIGHT_SHARE = 0.12, 0.01, 0.35
MAX_TRACKS, MAX_VIEWS, SURVEY_S = 200, 4, 3.0
OTHER_SIDE_RAD, CLOSER = 0.35, 1.35
"""A view is kept if its direction differs by OTHER_SIDE_RAD, or it is CLOSER times as good."""


@dataclass
class TrackView:
    """A cropped picture of a tracked object, with its embedding once the model has seen it."""

    picture: Array
    direction: Array
    """The unit vector from the object to the camera."""
    quality: float
    """Pixels to a metre, times the share of the thing that nothing hides."""
    width: int
    """The width of the source image, which tells one camera from another."""
    close: bool = False
    """Whether it is from as near as the wrist camera comes."""
    embedding: Array | None = None


@dataclass
class Track:
    """One object over time: its latest measurement, its views, its grasps and its names."""

    id: int
    thing: Measurement
    stamp: float
    name: str = ""
    """The name that it was last given."""
    grasps: tuple[Grasp, ...] = ()
    views: list[TrackView] = field(default_factory=list)
    """The views that are kept, the best first."""
    answers: dict[str, bool] = field(default_factory=dict)
    """By name, whether a person said that it is that."""
    accepted: set[str] = field(default_factory=set)
    """The names that the model has been sure of. One poor view does not undo that."""
    private: bool = False
    """Whether any of its views may show a private room."""
    sightings: int = 0
    regrouped: bool = False
    """Whether the model has told it from a thing that it touches, or joined it from pieces."""
    tried: set[bool] = field(default_factory=set)
    """It holds True once regrouping was tried from close by, and False once it was from afar."""

    @property
    def named(self) -> bool:
        """Whether the model or a person has been sure of its name."""
        return bool(self.accepted) or any(self.answers.values())

    @property
    def embeddings(self) -> list[Array]:
        """The embeddings of the views that the model has seen."""
        return [view.embedding for view in self.views if view.embedding is not None]

    def add(self, view: TrackView) -> None:
        """Keep a view if it shows what no other does."""
        alike = [
            old
            for old in self.views
            if old.width == view.width and old.direction @ view.direction > math.cos(OTHER_SIDE_RAD)
        ]
        if all(view.quality > CLOSER * old.quality for old in alike):
            others = (old for old in self.views if not any(old is each for each in alike))
            self.views = sorted([view, *others], key=lambda each: -each.quality)[:MAX_VIEWS]

    @property
    def measured_up_close(self) -> bool:
        """Whether it was measured whole from close by.

        From afar, one object may show in pieces, or two as one.
        """
        return self.thing.close and self.thing.whole

    def has_piece(self, seen: Measurement) -> bool:
        """Return whether a measurement is only a piece of this closely measured object."""
        shorter = seen.size[0] <= PIECE_SHARE * self.thing.size[0]
        # If a close view shows most of it at its full height, the rest was a part of a neighbour.
        bulk = seen.close and seen.whole and seen.size[0] > BULK_SHARE * self.thing.size[0]
        bulk &= min(seen.size) > FLAT_M and seen.size[2] > self.thing.size[2] - TOP_M
        return self.measured_up_close and shorter and not bulk and self.includes(seen, SIZE_M / 2)

    def includes(self, seen: Measurement, margin: float = SIZE_M) -> bool:
        """Whether something lies within it, and has its colours."""
        inside = self.thing.box.contains(seen.points, margin)
        alike = palette.distances(seen.palette, self.thing.palette) < palette.ALIKE
        return bool(inside.mean() > INSIDE and alike.mean() > ALIKE)

    def is_all_of(self, seen: Measurement) -> bool:
        """Whether something is in its place, and has its size."""
        near = math.dist(seen.box.centre, self.thing.box.centre) < STILL_M
        return near and bool(np.abs(np.subtract(seen.size, self.thing.size)).max() < SIZE_M)

    def learns_from(self, seen: Measurement) -> bool:
        """Return whether a view helps to name it. From above, a can looks like a lid."""
        if not self.views:
            return True
        upright = self.thing.size[2] > max(FLAT_M / 2, UPRIGHT_SHARE * self.thing.size[0])
        unlike = self.measured_up_close and abs(seen.size[0] - self.thing.size[0]) > SIZE_M
        return not ((seen.from_above and upright) or (unlike and not seen.close))

    def detection(self, name: str, score: float = 0.0) -> Detection:
        thing, box = self.thing, self.thing.box
        x, y, z = box.centre.tolist()
        seen = name, (x, y, z), box.pose.yaw, thing.whole, score, self.grasps, self.id
        return Detection(*seen, thing.color, thing.size, thing.shape, thing.hollow)

    def move(self, match: Match, stamp: float) -> None:
        """Move the object and its grasps by a match."""
        middle, turning = self.thing.box.centre, rotation_z(match.turn)

        def moved(grasp: Grasp) -> Grasp:
            x, y, z = (turning @ (grasp.position - middle) + middle + match.shift).tolist()
            return replace(grasp, position=(x, y, z), yaw=grasp.yaw + match.turn)

        self.grasps = tuple(map(moved, self.grasps))
        self.thing, self.stamp = self.thing.moved(match.shift, match.turn, match.level), stamp


class Tracks:
    """The set of tracked objects, by id."""

    def __init__(self) -> None:
        self._tracks: dict[int, Track] = {}
        self._ids = itertools.count(1)
        self._latest: deque[Track] = deque(maxlen=MAX_TRACKS)

    def find(self, number: int) -> Track | None:
        return self._tracks.get(number)

    def recall(self, number: int) -> Track | None:
        """Return a track even if it has since been split or merged, for a question about it."""
        return self.find(number) or next((t for t in self._latest if t.id == number), None)

    def since(self, stamp: float) -> list[Track]:
        """Return the tracks that were seen after `stamp`, the newest first."""
        recent = (track for track in self._tracks.values() if track.stamp > stamp)
        return sorted(recent, key=lambda track: -track.stamp)

    def replace(self, old: Sequence[Track], new: Sequence[Track]) -> None:
        """Remove the old tracks and add the new ones, which get fresh ids."""
        for track in old:
            self._tracks.pop(track.id, None)
        for track in new:
            self._add(track)

    def _add(self, track: Track) -> None:
        track.id = next(self._ids)
        self._tracks[track.id] = track
        self._latest.append(track)

    def identify(self, things: Sequence[Measurement], stamp: float) -> list[list[Track]]:
        """Match measurements to tracks, creating or updating them, and return each one's tracks.

        Pieces of one object share a track, and objects that merge from afar keep their own. A late
        frame, or a part of an object, moves no track.
        """
        close = [thing for thing in things if thing.close and thing.whole]
        known = [track for track in self._tracks.values() if not _is_parted(track, close)]
        known = [track for track in known if not _has_named_member(track, known)]
        self._tracks = {track.id: track for track in known}
        recent = [t for t in known if t.thing.whole and stamp - t.stamp < STAYS_S]
        costs = np.array([[_cost(new, old.thing) for old in known] for new in things], ndmin=2)
        pairs = zip(*linear_sum_assignment(costs), strict=True)
        matched = {row: known[column] for row, column in pairs if costs[row, column] < SAME_M}
        tracks = []
        for index, thing in enumerate(things):
            if same := _merged_in(thing, recent) or [t for t in known if t.has_piece(thing)][:1]:
                for each in same:
                    each.stamp = max(each.stamp, stamp)
                tracks.append(same)
                continue
            if not (track := matched.get(index)):
                self._add(track := Track(0, thing, stamp))
            elif stamp >= track.stamp and _supersedes(thing, track.thing, stamp - track.stamp):
                if math.dist(thing.box.centre, track.thing.box.centre) > STILL_M:
                    # Nobody saw it move, so it may only look like the same one.
                    track.views, track.accepted = [], set()
                track.thing, track.stamp, track.grasps = _completed(thing, track.thing), stamp, ()
            tracks.append([track])
        for track in itertools.chain(*tracks):
            track.sightings += 1
        self._tracks = {track.id: track for track in self.since(-math.inf)[:MAX_TRACKS]}
        return tracks


def _is_parted(track: Track, close: Sequence[Measurement]) -> bool:
    """Whether a close view shows several things in the place of one that was seen from afar.

    A named thing stays while one of them has its size, as a bottle's shoulder may seem apart.
    """
    if track.thing.close or (track.named and any(map(track.is_all_of, close))):
        return False
    return bool(_members(track.thing, close))


def _has_named_member(group: Track, tracks: Sequence[Track]) -> bool:
    """Whether it has since been seen to be several things, one of which has its own name."""
    named = (t for t in tracks if t.accepted and group.thing.box.contains(t.thing.box.centre))
    if group.accepted or not any(named):
        return False
    return any(tracks[i].accepted for i in _members(group.thing, [t.thing for t in tracks]))


def _merged_in(group: Measurement, tracks: Sequence[Track]) -> list[Track]:
    """Return the tracks that a measurement has merged, if they are surely separate objects."""
    members = [tracks[index] for index in _members(group, [track.thing for track in tracks])]
    if not group.close and sum(track.measured_up_close for track in members) > 1:
        return members
    bulky = [track.thing for track in members if track.thing.size[1] > SMALLEST_MEMBER_M]
    pairs = itertools.combinations(bulky, 2)
    return members if any(_unlike(one, other) for one, other in pairs) else []


def _unlike(one: Measurement, other: Measurement) -> bool:
    """Whether they differ in colour, and stand side by side."""
    inside = one.box.contains(other.box.centre) or other.box.contains(one.box.centre)
    return not inside and palette.likeness(one.palette, other.palette) < ALIKE


def _members(group: Measurement, things: Sequence[Measurement]) -> list[int]:
    """Return the indices of the objects that a measurement has merged, if there are several."""
    inside = [i for i, each in enumerate(things) if group.box.contains(each.box.centre, SIZE_M)]
    if len(inside) < 2:
        return []
    cloud = cKDTree(group.points)
    members = [
        index
        for index in inside
        if SMALLEST_MEMBER_M < (length := things[index].size[0]) < group.size[0] - SIZE_M / 2
        and np.median(cloud.query(things[index].points[::10])[0]) < SIZE_M / 2 + length / 20
    ]
    return members if len(members) > 1 else []


def _supersedes(new: Measurement, old: Measurement, age_s: float) -> bool:
    """Return whether a new measurement replaces the old. Within one survey, the clearest wins."""
    if new.whole != old.whole:
        # What passed for all of a flat thing was a piece, if even a part of it is longer.
        return new.whole or (old.size[2] < FLAT_M and new.size[0] > old.size[0] + 2 * SIZE_M)
    moved = math.dist(new.box.centre, old.box.centre) > SIZE_M
    return moved or age_s > SURVEY_S or new.visible > old.visible - 0.1


def _completed(new: Measurement, old: Measurement) -> Measurement:
    """Return the new measurement, or the old one moved if the new shows only a tall object's top.

    From close above, the top hides the body, so it tells only where the object is.
    """
    if not new.from_above or old.from_above or old.size[2] < TALL_M or not old.whole:
        return new
    tops = [each.points[each.points[:, 2] > each.box.top - TOP_M] for each in (new, old)]
    if not all(map(len, tops)):
        return new
    here, there = ((top.min(axis=0) + top.max(axis=0)) / 2 for top in tops)
    if math.dist(here, there) > SIZE_M or new.size[0] > PIECE_SHARE * old.size[0]:
        return new
    return old.moved((here - there) * (1, 1, 0), 0.0, old.level)


def _cost(new: Measurement, old: Measurement) -> float:
    """Return the cost of matching two measurements, or SAME_M if they cannot be one object."""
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
