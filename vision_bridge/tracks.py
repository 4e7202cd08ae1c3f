"""Which detection is which thing, from frame to frame and after it was hidden."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from kcare_core.comms.messages import Detection

SAME_M = 0.35
"""Further than this from where any of its kind was last seen, a detection is another one."""
KEPT_OF_A_KIND = 16


@dataclass
class Track:
    id: int
    name: str
    position: tuple[float, float, float]
    stamp: float


class Tracks:
    def __init__(self) -> None:
        self._kinds: dict[str, list[Track]] = defaultdict(list)
        self._ids = itertools.count(1)

    def find(self, number: int) -> Track | None:
        return next((t for tracks in self._kinds.values() for t in tracks if t.id == number), None)

    def since(self, stamp: float) -> list[Track]:
        return [track for tracks in self._kinds.values() for track in tracks if track.stamp > stamp]

    def identify(self, detections: Iterable[Detection], stamp: float) -> tuple[Detection, ...]:
        """The same detections with their ids. A late frame moves no track that a newer one has."""
        found = list(detections)
        for name in dict.fromkeys(each.name for each in found):
            ours = [index for index, each in enumerate(found) if each.name == name]
            tracks = self._kinds[name]
            away = np.array(
                [[math.dist(found[i].position, t.position) for t in tracks] for i in ours]
            )
            # A part of a thing fits no upright shape, and must not take the track of the whole.
            partial = np.array([[not found[i].upright] for i in ours])
            costs = np.minimum(away + partial * SAME_M / 2, SAME_M)
            pairs = zip(*linear_sum_assignment(costs), strict=True)
            matched = {ours[i]: tracks[j] for i, j in pairs if costs[i, j] < SAME_M}
            for index in ours:
                each = found[index]
                if not (track := matched.get(index)):
                    if not each.upright:
                        continue
                    tracks.append(track := Track(next(self._ids), name, each.position, stamp))
                if stamp >= track.stamp and each.upright:
                    track.position, track.stamp = each.position, stamp
                found[index] = replace(each, id=track.id)
            self._kinds[name] = sorted(tracks, key=lambda track: -track.stamp)[:KEPT_OF_A_KIND]
        return tuple(found)
