"""Finding the shapes in a depth image that the site does not explain, and that may be people."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from kcare_core.clustering import clusters
from kcare_core.comms.percepts import Detection, Posture
from kcare_core.config.finds import BEDDING_M
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.floor import Floor
from kcare_core.home.hazards import is_seat
from kcare_core.home.seating import CUSHION_M, mattress_of, seat_under
from kcare_core.text.colors import color_name
from vision_bridge.shapes.points import PointImage, noise_of

COLUMNS, RANGE_M, HEIGHTS_M, EXPLAINED_M = 160, 4.0, (0.04, 2.0), 0.06
GAP_M, LEAST_POINTS, LEAST_M, LYING_M = 0.12, 25, 0.25, 0.65
"""A shape has no gap over GAP_M. It is LEAST_M broad, or LYING_M long if it is low."""
STANDING_M, ON_FLOOR_M, SITTING_UP_M = 1.45, 0.95, 0.55
"""A head is over STANDING_M, under ON_FLOOR_M, or SITTING_UP_M above a bed or a sofa."""
FLAT_M, CLEAR_M, LEGS_M = 0.3, 0.6, 0.55
"""Legs on the floor are LEGS_M long and lower than FLAT_M, with free space at CLEAR_M."""
LONG_LEGS_M = 0.8
"""Under a shape that may go on upwards, anything shorter may be the feet of someone seated."""
SHARP_M = 2.8
"""From further away, depth smears a chair into such legs, and a picture is blurred."""
HEAD_M, HEAD_DEPTH_M, CHEST_UNDER_M, CHEST_M = 0.18, 0.06, 0.4, 0.17
"""A head is the top HEAD_M, with its middle HEAD_DEPTH_M behind what shows."""
SHOWN_SHARE = 0.9
MARGIN, SMALLEST_PICTURE_M, RIM_PIXELS, HIDDEN_SHARE = 1.2, 0.9, 2, 0.05


@dataclass(frozen=True)
class Candidate:
    """A shape of a person's size, with the posture that it would have as one."""

    posture: Posture
    box: Box
    chest: Array
    color: str
    """The plain name of the colour at the chest."""
    whole: bool
    picture: Array

    def detection(self, name: str, score: float) -> Detection:
        """Return it at its chest if it is upright, and else as its box."""
        box, upright = self.box, self.posture in ("standing", "seated")
        x, y, z = (self.chest if upright else box.centre).tolist()
        size = box.depth, box.width, box.top - box.bottom
        return Detection(
            name, (x, y, z), box.pose.yaw, self.whole, score, color=self.color, size=size
        )


class CandidateFinder:
    """Finds what stands on open floor, in a person's seat, or on a bed or a sofa."""

    def __init__(self, setup: Setup) -> None:
        site = setup.site
        nobody = site.model_copy(update={"people": {}, "keep_out": {}})
        self._floor = Floor(setup, site=nobody)
        self._chairs = [site.exact_box(name) for name in site.sitters if not seat_under(site, name)]
        """The map shows these as taken."""
        self._seats = [
            (site.exact_box(name), mattress_of(site, name) or CUSHION_M)
            for name in site.standing
            if is_seat(site, name)
        ]

    def find(self, image: PointImage) -> list[Candidate]:
        """Return the shapes, largest first."""
        step = max(image.depth.shape[1] // COLUMNS, 1)
        rows, columns = step * np.array(np.nonzero(image.depth[::step, ::step] < RANGE_M))
        points, noise = image.points[rows, columns], noise_of(image.depth[rows, columns]) / 2
        keep = (points[:, 2] > HEIGHTS_M[0] + noise) & (points[:, 2] < HEIGHTS_M[1])
        levels = np.zeros(len(points))
        for box, level in self._seats:
            levels[keep & (box.footprint_distance(points) < -EXPLAINED_M - noise)] = level
        free = self._floor.clearance(points[keep, :2]) > EXPLAINED_M + noise[keep]
        for box in self._chairs:
            free |= box.footprint_distance(points[keep]) < -noise[keep]
        keep[keep] = np.where(levels[keep] > 0, points[keep, 2] > levels[keep] + BEDDING_M, free)
        keep[keep] = ~image.on_robot(points[keep])
        pixels, points, levels = np.column_stack([rows, columns])[keep], points[keep], levels[keep]
        groups = sorted(clusters(points, GAP_M, LEAST_POINTS), key=len, reverse=True)
        found = (_candidate(image, pixels[g], float(np.median(levels[g])), step) for g in groups)
        return [*filter(None, found)]


def in_full_view(image: PointImage, flat: Array) -> Candidate | None:
    """Return a shape at points (n, 2) of the floor, if the image shows them all from nearby."""
    points = np.insert(flat, 2, FLAT_M / 2, axis=1)
    box, gaps = _box_of(points, 0.0), image.beyond(points)
    if math.dist(box.centre, image.eye) > SHARP_M or (gaps > -FLAT_M).mean() < SHOWN_SHARE:
        return None
    pixels = np.column_stack(image.pixels_of(points)[1::-1]).astype(int)
    return Candidate("fallen", box, box.centre, "", False, _picture(image, pixels, box))


def _candidate(image: PointImage, pixels: Array, level: float, step: int) -> Candidate | None:
    points, colors = image.points[tuple(pixels.T)], image.color[tuple(pixels.T)]
    box = _box_of(points, level)
    framed = bool((pixels >= step).all() and (pixels + step < image.depth.shape).all())
    head = points[points[:, 2] > box.top - HEAD_M].mean(axis=0)
    if not (posture := _posture(image, points, head, box, framed)):
        return None
    away = (head - image.eye)[:2] / math.dist(head[:2], image.eye[:2])
    chest = np.append(head[:2] + HEAD_DEPTH_M * away, box.top - CHEST_UNDER_M)
    gaps = np.linalg.norm(points - chest, axis=1)
    color = color_name(np.median(colors[gaps < gaps.min() + CHEST_M / 2], axis=0) / 255)
    whole = framed and not _is_hidden(image, pixels, step)
    return Candidate(posture, box, chest, color, whole, _picture(image, pixels, box))


def _is_hidden(image: PointImage, pixels: Array, step: int) -> bool:
    """Return whether something stands before a part of a shape."""
    mask, depth = np.zeros(image.depth[::step, ::step].shape, bool), image.depth[::step, ::step]
    mask[tuple(pixels.T // step)] = True
    rim = ndimage.binary_dilation(mask, iterations=RIM_PIXELS) & ~mask
    behind = ndimage.minimum_filter(np.where(mask, depth, np.inf), 2 * RIM_PIXELS + 1)
    hiding = rim & (depth < behind) & (image.points[::step, ::step, 2] > 2 * HEIGHTS_M[0])
    return bool(hiding.sum() > HIDDEN_SHARE * rim.sum())


def _picture(image: PointImage, pixels: Array, box: Box) -> Array:
    """Return a square picture of a shape with some of its surroundings."""
    low, high = image.stride * pixels.min(axis=0), image.stride * pixels.max(axis=0)
    least = image.stride * SMALLEST_PICTURE_M * image.focal[0] / math.dist(box.centre, image.eye)
    size = np.array(image.full_color.shape[:2])
    sides = np.minimum(int(max(MARGIN * (high - low).max(), least)), size)
    (top, left), (rows, columns) = ((low + high - sides) // 2).clip(0, size - sides), sides
    picture = image.full_color[top : top + rows, left : left + columns]
    return np.pad(picture, ((0, sides.max() - rows), (0, sides.max() - columns), (0, 0)))


def _posture(
    image: PointImage, points: Array, head: Array, box: Box, framed: bool
) -> Posture | None:
    """Return None if no person has that shape. A top counts only if the camera sees past it."""
    above = np.array([[*head[:2], box.top + each] for each in (GAP_M, 2 * GAP_M)])
    ends, length = (image.beyond(above) > GAP_M).any(), max(box.depth, box.width)
    if box.bottom and box.top > box.bottom + SITTING_UP_M:
        return "seated"
    if box.bottom:
        return "lying" if length > LYING_M else None
    if box.top > STANDING_M:
        return "standing"
    flat = points[points[:, 2] < FLAT_M]
    flat = flat[image.beyond(flat * (1, 1, 0) + (0, 0, CLEAR_M)) > GAP_M]
    over = cKDTree(points[points[:, 2] > CUSHION_M, :2])  # A wheel is as long as a leg.
    flat = flat[over.query(flat[:, :2])[0] > GAP_M]
    legs = (_box_of(flat[each], 0) for each in clusters(flat, GAP_M, LEAST_POINTS))
    sharp = box.top < CLEAR_M or math.dist(box.centre, image.eye) < SHARP_M
    least = LEGS_M if box.top < CUSHION_M or (framed and ends) else LONG_LEGS_M
    if sharp and any(max(each.depth, each.width) > least for each in legs):
        return "fallen"
    if ends and box.top < (ON_FLOOR_M if framed else CUSHION_M):
        return "fallen" if length > LYING_M else None
    return "seated" if box.top > CLEAR_M and length > LEAST_M else None


def _box_of(points: Array, bottom: float) -> Box:
    (x, y), (depth, width), degrees = cv2.minAreaRect(points[:, :2].astype(np.float32))
    top = float(np.quantile(points[:, 2], 0.995))
    return Box(Pose2D(x, y, math.radians(degrees)), depth, width, bottom, top)
