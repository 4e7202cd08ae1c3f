"""The things that a tour has seen on surfaces, for the robot's memory of things."""

import itertools
import uuid
from collections.abc import Iterator

import cv2
import numpy as np

from kcare.commissioning.touring.inventory import Inventory
from kcare.commissioning.touring.pieces import boxed
from kcare.commissioning.touring.survey import HomeScan
from kcare_core.clustering import clusters
from kcare_core.config.site import TALLEST_THING_M
from kcare_core.geometry import Array
from kcare_core.home.hazards import ARMS_LENGTH_M
from vision_bridge.detectors.naming import Size
from vision_bridge.detectors.siglip.model import Siglip
from vision_bridge.memory import MAX_THINGS, Remembered, ThingMemory
from vision_bridge.pictures import jpeg
from vision_bridge.shapes.measurement import CROP_LEAST_M, CROP_MARGIN

ABOVE_M, INSET_M, GAP_M, LEAST_POINTS, LONGEST_M = 0.02, 0.02, 0.03, 12, 0.4
SHOWN = 0.5
"""A picture shows a thing if it gave this share of the most points that any picture gave of it."""


def remember_things(
    memory: ThingMemory, scan: HomeScan, found: Inventory, model: Siglip, date: float
) -> None:
    """Remember what stands on the surfaces, each with the nearest picture that shows it."""
    for own, middle, size in itertools.islice(_standing(scan, found), MAX_THINGS):
        crop, key = _crop(scan, own, middle), uuid.uuid4().hex
        memory.keep(Remembered(key, middle, size, date, model.name, model.image(crop), jpeg(crop)))


def _standing(scan: HomeScan, found: Inventory) -> Iterator[tuple[Array, Array, Size]]:
    """Yield the indices of each thing's points, its middle and its size."""
    sitters = [find.top.pose for find in found.finds if find.kind == "person"]
    for surface in (find.top.box for find in found.finds if find.kind == "surface"):
        heights = scan.points[:, 2] - surface.top
        over = np.flatnonzero((heights > ABOVE_M) & (heights < TALLEST_THING_M))
        over = over[surface.footprint_distance(scan.points[over]) < -INSET_M]
        over = over[~found.voxels.explains(scan.points[over])]
        for own in (over[each] for each in clusters(scan.points[over], GAP_M, LEAST_POINTS)):
            box = boxed(points := scan.points[own], 0.0, float(points[:, 2].max()))
            length_m = max(box.depth, box.width, box.top - surface.top)
            if any(box.pose.distance(hips) < ARMS_LENGTH_M for hips in sitters):
                continue  # It may be their hand.
            if length_m < LONGEST_M and points[:, 2].min() < surface.top + 2 * ABOVE_M:
                yield own, np.array([*box.pose[:2], (surface.top + box.top) / 2]), Size(length_m)


def _crop(scan: HomeScan, own: Array, middle: Array) -> Array:
    """Return a square picture of the thing that has the points with the indices `own`."""
    counts = np.bincount(scan.sources[own])
    source = min(
        np.flatnonzero(counts >= SHOWN * counts.max()).tolist(),
        key=lambda index: float(np.linalg.norm(scan.pictures[index].pose[:3, 3] - middle)),
    )
    picture, points = scan.pictures[source], scan.points[own[scan.sources[own] == source]]
    pixels, depths = picture.pixels_of(np.vstack([points, points - (0, 0, ABOVE_M)]))
    least = CROP_LEAST_M * picture.info.fx / depths.mean()
    side = int(max(CROP_MARGIN * np.ptp(pixels, axis=0).max(), least)) + 2
    centre = (pixels.min(axis=0) + pixels.max(axis=0)) / 2
    return cv2.getRectSubPix(picture.color, (side, side), centre.tolist())
