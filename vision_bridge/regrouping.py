"""Correcting segmentation errors: two objects taken for one, or one taken for several.

The grouping that the model recognises better wins, and later frames keep to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.comms.bus import Bus
from kcare_core.comms.percepts import MIN_QUESTION_SCORE
from kcare_core.costs import cost_s
from vision_bridge.detectors.naming import DOUBTFUL, SURE, SURE_FROM_AFAR, Namer
from vision_bridge.perception import ObjectInFrame, Perception
from vision_bridge.recognition import Recognition, size_of
from vision_bridge.shapes.measurement import measure
from vision_bridge.shapes.points import PointImage
from vision_bridge.shapes.seams import weak_seams
from vision_bridge.shapes.segments import LEAST_PIXELS, Segment
from vision_bridge.tracking.tracks import SIZE_M, STAYS_S, Track, Tracks

WEAK_SEAM, CLEAR_SEAM = 0.06, 0.015
"""The conductance under which a split is tried: CLEAR_SEAM if the name is sure, else WEAK_SEAM."""
TOUCHING_M, ICP_STEPS = 0.025, 20
LIKELY = 0.3
"""While no object has this probability of the name, any may be merged with the one sought."""
PARTED_GAIN, CLEAR_GAIN = 2.0, 1.5
"""The gains in familiarity, in logits, that justify a new grouping.

A split needs PARTED_GAIN from both parts together, or CLEAR_GAIN from the part with the name. A
merge needs CLEAR_GAIN over each of its parts.
"""
NAMED_GAIN, NAMED_LOSS = 3.0, 1.0
"""A grouping that makes the name NAMED_GAIN times likelier may lose NAMED_LOSS in familiarity."""
MAX_VIEWS = 5
"""How many more crops the model sees in one look."""

Seen = tuple[ObjectInFrame, Track]


@dataclass(frozen=True)
class Regrouping:
    """A proposed split or merge: the objects as they are, and what would replace them."""

    old: Sequence[Seen]
    new: Sequence[ObjectInFrame]


def regroup_as_tracked(
    image: PointImage, sights: list[ObjectInFrame], tracks: Tracks, stamp: float
) -> list[ObjectInFrame]:
    """Return a frame's objects, merged or split to match those recognised before. It is slow."""
    recent = [track for track in tracks.since(stamp - STAYS_S) if track.thing.whole]
    for track in recent:
        settled = track.regrouped or track.accepted
        if not settled or any(track.is_all_of(each.thing) for each in sights):
            continue
        if len(pieces := [each for each in sights if track.includes(each.thing)]) > 1:
            if track.is_all_of((whole := _joined(image, pieces)).thing):
                sights = [whole, *(s for s in sights if not any(s is each for each in pieces))]
        elif track.regrouped:
            known = [t for t in recent if t is not track and not track.includes(t.thing, 0)]
            for sight in sights:
                if _lies_in(track, sight) and (others := [t for t in known if _lies_in(t, sight)]):
                    parts = _shared_out(image, sight, [track, *others])
                    sights = [*parts, *(each for each in sights if each is not sight)]
                    break
    return sights


def _lies_in(track: Track, sight: ObjectInFrame) -> bool:
    """Whether a thing that was seen by itself is now a part of something larger."""
    thing, group = track.thing, sight.thing
    if track.is_all_of(group) or not group.box.contains(thing.box.centre, SIZE_M):
        return False
    return bool(np.median(cKDTree(group.points).query(thing.points[::10])[0]) < SIZE_M)


def _shared_out(
    image: PointImage, sight: ObjectInFrame, tracks: Sequence[Track]
) -> list[ObjectInFrame]:
    """Split a segment by giving each pixel to the nearest track, after removing the pose error."""
    clouds, segment = [track.thing.points for track in tracks], sight.segment
    tree, shift = cKDTree(np.vstack(clouds)), np.zeros(3)
    points, few = image.points.reshape(-1, 3)[segment.pixels], sight.thing.points[::5]
    for _ in range(ICP_STEPS):
        shift += (tree.data[tree.query(few + shift)[1]] - few - shift).mean(axis=0)
    owners = np.repeat(range(len(clouds)), [*map(len, clouds)])[tree.query(points + shift)[1]]
    parts = (Segment(segment.pixels[owners == each], segment.level) for each in range(len(clouds)))
    return [
        ObjectInFrame(each, measure(image, each))
        for each in parts
        if len(each.pixels) >= LEAST_PIXELS
    ]


class Regrouper:
    """Tries splits and merges of one frame's objects, in the search for one name."""

    def __init__(
        self,
        bus: Bus,
        perception: Perception,
        tracks: Tracks,
        recognition: Recognition,
        namer: Namer,
        image: PointImage,
        name: str,
    ) -> None:
        self._bus, self._perception, self._tracks = bus, perception, tracks
        self._recognition, self._namer, self._image = recognition, namer, image
        self._chance = partial(recognition.chance, name=name, namer=namer)

    async def regroup(self, seen: list[Seen], stamp: float) -> list[Seen]:
        """Apply each split or merge that the model prefers, and return the objects."""
        views_left = MAX_VIEWS
        for option in await self._bus.offload(partial(self._options, seen, stamp), 0.0):
            taken = any(not any(old is each for each in seen) for old in option.old)
            if taken or len(option.new) > views_left:
                continue
            views_left -= len(option.new)
            kept = [each for each in seen if not any(each is old for old in option.old)]
            sights = [*option.new, *(sight for sight, _ in kept)]
            look = partial(self._recognised, option, sights, stamp)
            if new := await self._bus.offload(look, cost_s("embed_image", len(option.new))):
                self._tracks.replace([track for _, track in option.old], new)
                seen = [*zip(option.new, new, strict=True), *kept]
        return seen

    def _options(self, seen: list[Seen], stamp: float) -> list[Regrouping]:
        """Return the splits and merges to try, the likeliest first.

        An object is tried once from afar, and once from close by.
        """
        alone = [pair for pair in seen if sum(pair[0] is sight for sight, _ in seen) == 1]
        known = [p for p in alone if p[1].embeddings and not self._recognition.is_settled(p[1])]
        known.sort(key=lambda pair: -self._chance(pair[1]))
        best = max(map(self._chance, self._tracks.since(stamp - STAYS_S)), default=0.0)
        options = []
        for rank, pair in enumerate(known):
            (sight, track), chance = pair, self._chance(pair[1])
            leads = rank == 0 and chance >= max(MIN_QUESTION_SCORE, best / NAMED_GAIN)
            # On a first sight, the rest of the surface has yet to be searched.
            suspect = best < LIKELY and track.sightings > 1
            if not (leads or suspect) or sight.thing.close in track.tried:
                continue
            if not (sight.thing.whole and track.learns_from(sight.thing)):
                continue
            track.tried.add(sight.thing.close)
            for conductance, sides in weak_seams(self._image, sight.segment):
                if conductance < (CLEAR_SEAM if chance > SURE_FROM_AFAR else WEAK_SEAM):
                    parts = [ObjectInFrame(side, measure(self._image, side)) for side in sides]
                    options.append((conductance * (not leads), Regrouping([pair], parts)))
            if chance >= DOUBTFUL:
                later = (other for other in known[rank + 1 :] if _touch(sight, other[0]))
                for other in later:
                    whole = _joined(self._image, [sight, other[0]])
                    options.append((-chance, Regrouping([pair, other], [whole])))
        return [option for _, option in sorted(options, key=lambda each: each[0])]

    def _recognised(
        self, option: Regrouping, sights: list[ObjectInFrame], stamp: float
    ) -> list[Track]:
        """Return a new grouping's tracks if the model recognises it better, or else none."""
        new = []
        for sight in option.new:
            view = self._perception.view(self._image, sight, sights)
            view.embedding = self._namer.model.image(view.picture)
            new.append(Track(0, sight.thing, stamp, views=[view], regrouped=True))
        old = [track for _, track in option.old]
        gains = np.subtract.outer(*([*map(self._familiarity, each)] for each in (new, old)))
        chances, before = [*map(self._chance, new)], max(map(self._chance, old))
        now, named = max(chances), gains[np.argmax(chances)]
        if now >= max(SURE, NAMED_GAIN * before) and gains.min() > -NAMED_LOSS:
            return new
        if named.min() > CLEAR_GAIN and (len(new) == 1 or now >= max(SURE, before)):
            return new
        if len(new) > 1:
            return new if gains.sum() > PARTED_GAIN else []
        named_parts = min(map(self._chance, old)) > LIKELY and now > SURE_FROM_AFAR
        if named_parts and gains.min() > -NAMED_LOSS and gains.max() > PARTED_GAIN:
            return new
        old[0].regrouped |= before > now and gains.min() < 0  # It is known to stand apart.
        return []

    def _familiarity(self, track: Track) -> float:
        size = size_of(track.thing)
        return max(self._namer.familiarity(view, size) for view in track.embeddings)


def _joined(image: PointImage, sights: Sequence[ObjectInFrame]) -> ObjectInFrame:
    pixels = reduce(np.union1d, (each.segment.pixels for each in sights))
    segment = Segment(pixels, min(each.segment.level for each in sights))
    return ObjectInFrame(segment, measure(image, segment))


def _touch(one: ObjectInFrame, other: ObjectInFrame) -> bool:
    gaps = cKDTree(one.thing.points).query(other.thing.points, distance_upper_bound=TOUCHING_M)[0]
    return bool(gaps.min() < TOUCHING_M)
