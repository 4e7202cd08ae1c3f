"""Finding where a segment may be two objects, by a normalised cut of its cloud."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist

from kcare_core.clustering import voxel_downsample
from kcare_core.geometry import Array
from vision_bridge.shapes import palette
from vision_bridge.shapes.points import PointImage
from vision_bridge.shapes.segments import Segment
from vision_bridge.shapes.splitting import GROUNDED_M

FINEST_M, MAX_NODES, LEAST_NODES = 0.005, 400, 15
REACH_CELLS, OTHER_COLOR, LEAST_TIE = 1.2, 0.3, 1e-4
"""The graph's edge weights, which fall off over REACH_CELLS in space and OTHER_COLOR in shade.

LEAST_TIE keeps the graph connected.
"""
VECTORS, LEAST_M, SAME_SHARE = 3, 0.04, 0.92


class Seam(NamedTuple):
    """A cut of a segment into two sides."""

    conductance: float
    """The share of the smaller side's edge weight that crosses the cut."""
    sides: tuple[Segment, Segment]


def weak_seams(image: PointImage, segment: Segment) -> list[Seam]:
    """Return a segment's weakest cut by shape alone, and by shape and colour if that differs."""
    every, cell = image.points.reshape(-1, 3)[segment.pixels].astype(float), FINEST_M
    while len(nodes := voxel_downsample(every, cell)[0]) > MAX_NODES:
        cell *= 1.25
    if len(nodes) < 2 * LEAST_NODES:
        return []
    points = every[nodes]
    shades = palette.shades(image.color.reshape(-1, 3)[segment.pixels[nodes]])
    apart = cdist(points, points, "sqeuclidean") / (REACH_CELLS * cell) ** 2
    seams, nearest = list[Seam](), cKDTree(points).query(every)[1]
    for unlike in (0.0, cdist(shades, shades, "sqeuclidean") / OTHER_COLOR**2):
        ties = np.exp(-(apart + unlike) / 2) + LEAST_TIE / (1 + apart)
        if not (cut := min(_cuts(ties, points, segment.level), key=itemgetter(0), default=None)):
            continue
        side = np.isin(nearest, cut[2])
        shared = [np.mean(side == np.isin(segment.pixels, s.sides[0].pixels)) for s in seams]
        if all(max(share, 1 - share) < SAME_SHARE for share in shared):
            one, other = (Segment(segment.pixels[each], segment.level) for each in (side, ~side))
            seams.append(Seam(cut[1], (one, other)))
    return seams


def _cuts(ties: Array, points: Array, level: float) -> Iterator[tuple[float, float, Array]]:
    """Yield the best cut along each leading eigenvector: neck score, conductance and one side."""
    degrees, count = ties.sum(axis=1), len(ties)
    scaled = ties / np.sqrt(np.outer(degrees, degrees))
    vectors = eigh(scaled, subset_by_index=(count - 1 - VECTORS, count - 2))[1]
    for order in np.argsort(vectors / np.sqrt(degrees)[:, None], axis=0).T:
        volumes = np.cumsum(degrees[order])
        inside = np.diagonal(ties[np.ix_(order, order)].cumsum(axis=0).cumsum(axis=1))
        crossing, smaller = (volumes - inside)[:-1], np.minimum(volumes, volumes[-1] - volumes)[:-1]
        # By its conductance alone, a long thing would sooner be halved than leave a small one.
        necks = crossing / np.sqrt(smaller)
        sound = _stand(points[order], level)[:-1] & _stand(points[order[::-1]], level)[-2::-1]
        if sound.any():
            last = int(np.where(sound, necks, np.inf).argmin())
            yield float(necks[last]), float(crossing[last] / smaller[last]), order[: last + 1]


def _stand(points: Array, level: float) -> Array:
    """For each n, whether the first n points could be a thing by themselves."""
    low, high = np.minimum.accumulate(points), np.maximum.accumulate(points)
    enough = np.arange(1, len(points) + 1) >= LEAST_NODES
    return enough & ((high - low).max(axis=1) > LEAST_M) & (low[:, 2] < level + 1.5 * GROUNDED_M)
