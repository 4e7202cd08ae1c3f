"""Locating what is not segmented: people, spills, and objects in a hand, a bin or the gripper."""

import numpy as np

from kcare_core.clustering import clusters, voxel_downsample
from kcare_core.comms.percepts import Detection
from kcare_core.config.site import SPILL, Site
from kcare_core.geometry import Array, Box
from vision_bridge.detectors.port import Region
from vision_bridge.shapes import palette
from vision_bridge.shapes.points import PointImage

MAX_PIXELS, LEAST_POINTS, FLOOR_M = 3000, 8, 0.005
GAP_M = 0.045
"""The widest gap within a cluster. It exceeds a finger, which may cut an object's image in two."""
FLAT_M, SPOT_M, MAX_SPOTS = 0.008, 0.02, 300
TORSO_HEIGHT_M, CHEST_DEPTH_M = 0.25, 0.12
SMALLEST_M, GOOD_SHARE, LARGER = 0.012, 0.35, 1.3


def people_in(image: PointImage, region: Region) -> list[Detection]:
    """Return a detection at the chest of each torso-sized cluster in a region."""
    found, points = [], _points(image, region)
    for part in (points[each] for each in clusters(points, GAP_M, LEAST_POINTS)):
        low, high = np.quantile(part[:, 2], (0.02, 0.98))
        if high - low >= TORSO_HEIGHT_M:
            front = np.median(part[part[:, 2] > (low + high) / 2], axis=0)
            away = (front - image.eye) * (1, 1, 0)
            x, y, z = (front + CHEST_DEPTH_M * away / np.linalg.norm(away)).tolist()
            found.append(Detection(region.name, (x, y, z), 0.0, True, region.score))
    return found


def spill_in(image: PointImage, region: Region, site: Site) -> list[Detection]:
    """Return a spill as the spots of the surfaces that it covers, since it has no shape."""
    points = _points(image, region)
    lying = on_surfaces(points, site)
    points = points[lying] if lying.sum() >= LEAST_POINTS else points[:0]
    spots = points[voxel_downsample(points * (1, 1, 0), SPOT_M)[0]][:MAX_SPOTS].tolist()
    return [Detection(SPILL, (x, y, z), 0.0, False, region.score) for x, y, z in spots]


def on_surfaces(points: Array, site: Site) -> Array:
    """Return which points (n, 3) lie flat on one of the site's surfaces."""
    lying = np.zeros(len(points), bool)
    for box in (site.box(name) for name in site.places if site.kind(name) == "surface"):
        lying |= (box.footprint_distance(points) < 0) & (np.abs(points[:, 2] - box.top) < FLAT_M)
    return lying


def thing_within(
    image: PointImage, box: Box, looks: dict[str, tuple[Array, float]]
) -> list[Detection]:
    """Return the objects found by colour inside a box, the most visible first.

    `looks` gives each object's palette and its length.
    """
    points, colors = image.points.reshape(-1, 3), image.color.reshape(-1, 3)
    pixels = np.flatnonzero(box.contains(points))
    pixels = pixels[:: len(pixels) // MAX_PIXELS + 1]
    pixels = pixels[~image.on_robot(points[pixels])]
    if not (looks and len(pixels)):
        return []
    shades, found = palette.shades(colors[pixels]), []
    off = np.array([palette.distances(shades, own) for own, _ in looks.values()])
    points = points[pixels]
    for apart, (name, (look, length)) in zip(off, looks.items(), strict=True):
        own = (apart < palette.ALIKE) & (apart < off.min(axis=0) + palette.ALIKE / 4)
        part = _largest(points[own], length)
        if not len(part):  # A can's lid may be as grey as the bin, and join the two.
            alike = (palette.distances(shades, shade[None]) < palette.ALIKE for shade in look)
            for wide in (each for each in alike if _extent(points[each]) > LARGER * length):
                own &= ~wide
            part = _largest(points[own], length)
        if len(part):
            low, high = np.quantile(part, (0.02, 0.98), axis=0)
            (x, y, z), (a, b, c) = ((low + high) / 2).tolist(), (high - low).tolist()
            score = len(part) / len(pixels)
            found.append(Detection(name, (x, y, z), 0.0, False, score, size=(a, b, c)))
    return sorted(found, key=lambda each: -each.score)


def _largest(points: Array, length: float) -> Array:
    """Return the largest cluster that could be a thing of this length.

    Beside a background of its own colour, it must be a good part of the thing.
    """
    parts = sorted(clusters(points, GAP_M, LEAST_POINTS), key=len, reverse=True)
    for index, part in enumerate(points[each] for each in parts):
        if (GOOD_SHARE * length if index else SMALLEST_M) < _extent(part) < LARGER * length:
            return part
    return points[:0]


def _extent(points: Array) -> float:
    return (
        float(np.ptp(np.quantile(points, (0.02, 0.98), axis=0), axis=0).max())
        if len(points)
        else 0.0
    )


def _points(image: PointImage, region: Region) -> Array:
    points = image.points[region.mask[:: image.stride, :: image.stride]]
    points = points[:: len(points) // MAX_PIXELS + 1]
    points = points[points[:, 2] > FLOOR_M]
    return points[~image.on_robot(points)]
