"""Thinning a cloud of points, and dividing it into what hangs together."""

import numpy as np
from scipy import sparse, spatial
from scipy.sparse import csgraph

from kcare_core.geometry import Array


def voxel_downsample(points: Array, size: float) -> tuple[Array, Array]:
    """Voxel-downsample points: return one point's index for each voxel, and each point's voxel."""
    keys = np.floor(points / size).astype(np.int64) @ (1 << 40, 1 << 20, 1)
    _, first, cube = np.unique(keys, return_index=True, return_inverse=True)
    return first, cube


def clusters(points: Array, gap: float, least: int) -> list[Array]:
    """Return the indices of each cluster of at least `least` points, linked within `gap`."""
    if len(points) < least:
        return []
    first, cube = voxel_downsample(points, gap / 1.9)
    pairs = spatial.cKDTree(points[first]).query_pairs(gap, output_type="ndarray")
    links = sparse.coo_array((np.ones(len(pairs)), pairs.T), shape=(len(first), len(first)))
    labels = csgraph.connected_components(links, directed=False)[1][cube]
    order, counts = np.argsort(labels, kind="stable"), np.bincount(labels)
    return [group for group in np.split(order, counts.cumsum()[:-1]) if len(group) >= least]
