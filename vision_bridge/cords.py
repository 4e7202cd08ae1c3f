"""Finding cords and tubes on the floor by colour, as they are too thin for depth to show."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import sparse, spatial
from scipy.sparse import csgraph

from kcare_core.geometry import Array
from vision_bridge.shapes.points import PointImage

WORKING_WIDTH = 320
FLOOR_M, RANGE_M = 0.035, 2.4
"""A pixel shows the floor if its point is this low and this near the camera."""
RAISED_M = 0.1
"""What is this high is no floor, however thin it is, such as the pole of a lamp."""
BACKGROUND_PIXELS = 7
"""The width of the median filter that gives the floor's own colour. A cord is under half of it."""
_OPPONENT = np.array([(2, 2, 2), (-3, 3, 0), (1.5, 1.5, -3)], np.float32) / 6
_MIDDLE = np.array([0.5, 128, 128], np.float32)
CONTRAST, OVER_TEXTURE, TEXTURE_PIXELS = np.array([14, 8, 8], np.float32), 3.0, 25
"""A line differs from the floor by CONTRAST, in lightness, in green to red or in yellow to blue.

It also differs by OVER_TEXTURE times as much as is usual around it.
"""
LEVELS = (1.0, 2.0, 3.5)
"""Lines are traced at these multiples of that contrast, so that a cord parts from faint seams."""
COHERENCE, LINK_PIXELS, LINK_RAD = 0.55, 8.0, 0.3
"""Pixels with a clear direction are of one line if they are this near in place and direction."""
LEAST_M, LEAST_PIXELS, FILLED, SINGLE = 0.4, 25, 0.7, 0.8
"""A cord's least length. FILLED of its path shows, and SINGLE of its pixels are on that path."""
STRAIGHT_PIXELS, BEND_M, BEND_RAD = 1.6, 0.22, 0.17
"""BEND_M of a cord runs BEND_RAD askew to its longest straight piece, as no seam does."""
GREEN = 1.0
"""Oxygen tubing is often green. A line that is this green counts even if it is straight."""


@dataclass(frozen=True)
class FloorLines:
    """The thin lines on the floor in one image."""

    floor: Array
    """The mask of the pixels that show open floor."""
    lines: Array
    """The mask of those that are on any thin line."""
    cords: Array
    """The map points (n, 2) of the lines that are cords."""


def find_cords(image: PointImage) -> FloorLines:
    """Return the thin lines on the floor, and those of them that lie as a cord or a tube does."""
    low = (np.abs(image.points[..., 2]) < FLOOR_M) & (image.depth < RANGE_M)
    window = np.ones((BACKGROUND_PIXELS,) * 2, np.uint8)
    floor = cv2.erode(cv2.morphologyEx(low.astype(np.uint8), cv2.MORPH_CLOSE, window), window) > 0
    raised = cv2.dilate((image.points[..., 2] > RAISED_M).astype(np.uint8), window[:3, :3])
    floor &= raised == 0
    color = cv2.resize(image.full_color, floor.shape[::-1], interpolation=cv2.INTER_AREA)
    opponent = cv2.transform(color.astype(np.float32), _OPPONENT)
    background = cv2.medianBlur((opponent + _MIDDLE).astype(np.uint8), BACKGROUND_PIXELS)
    difference = opponent + _MIDDLE - background
    texture = cv2.blur(np.minimum(np.abs(difference), 3 * CONTRAST), (TEXTURE_PIXELS,) * 2)
    scores = difference / np.maximum(CONTRAST, OVER_TEXTURE * texture)
    contrast = np.sqrt(cv2.transform(scores**2, np.ones((1, 3))))
    lines = (contrast > 1) & floor
    pixels, angles = _line_pixels(contrast, lines)
    tints = scores[pixels[:, 1], pixels[:, 0]]
    cords = []
    for level in LEVELS:
        kept = np.linalg.norm(tints, axis=1) > level
        some, greens = pixels[kept], tints[kept, 1]
        for line, path in _linked(some, angles[kept], tints[kept]):
            if _is_cord(image, some[line], some[path], float(np.median(greens[line]))):
                cords.append(_on_floor(image, some[path]))
    return FloorLines(floor, lines, np.vstack([np.empty((0, 2)), *cords]))


def _line_pixels(contrast: Array, lines: Array) -> tuple[Array, Array]:
    """Return the column and row (n, 2) of the pixels that have a clear direction, and its angle."""
    rows, columns = np.nonzero(lines)
    smooth = cv2.GaussianBlur(contrast, (0, 0), 1.0)
    dx, dy = (cv2.Scharr(smooth, cv2.CV_32F, *axis) for axis in ((1, 0), (0, 1)))
    xx, xy, yy = (
        cv2.GaussianBlur(product, (0, 0), 2.5)[rows, columns]
        for product in (dx * dx, dx * dy, dy * dy)
    )
    clear = np.hypot(xx - yy, 2 * xy) > COHERENCE * (xx + yy)
    return np.column_stack([columns, rows])[clear], np.arctan2(-2 * xy, yy - xx)[clear] / 2


def _on_floor(image: PointImage, pixels: Array) -> Array:
    """Return where the rays of pixels (n, 2) meet the floor, which is more exact than depth."""
    rays = np.insert((pixels - image.centre) / image.focal, 2, 1, axis=1) @ image.pose[:3, :3].T
    return image.eye[:2] - rays[:, :2] * image.eye[2] / rays[:, 2:]


def _linked(pixels: Array, angles: Array, tints: Array) -> Iterator[tuple[Array, Array]]:
    """Yield the indices of each line's pixels, and of a path from its one end to the other.

    Lines that cross stay apart, unless they are alike in colour and nearly so in direction.
    """
    turns = np.column_stack([np.cos(2 * angles), np.sin(2 * angles)]) / (2 * LINK_RAD)
    hues = tints / np.linalg.norm(tints, axis=1, keepdims=True)
    tree = spatial.cKDTree(np.hstack([pixels / LINK_PIXELS, turns, hues]))
    one, other = tree.query_pairs(1.0, output_type="ndarray").T
    steps = ((pixels[one] - pixels[other]) ** 2).sum(axis=1)
    links = sparse.csr_array((steps, (one, other)), shape=(len(pixels),) * 2)
    labels = csgraph.connected_components(links, directed=False)[1]
    for label in np.flatnonzero(np.bincount(labels) > LEAST_PIXELS):
        line = np.flatnonzero(labels == label)
        own = links[line][:, line]
        end = csgraph.dijkstra(own, directed=False, indices=0).argmax()
        away, before = csgraph.dijkstra(own, directed=False, indices=end, return_predecessors=True)
        path = [away.argmax()]
        while path[-1] != end:
            path.append(before[path[-1]])
        yield line, line[path]


def _is_cord(image: PointImage, pixels: Array, path: Array, green: float) -> bool:
    """Return whether a line is long, single and nearly unbroken, and is either green or curved."""
    corners = cv2.approxPolyDP(path.astype(np.int32), STRAIGHT_PIXELS, closed=False)[:, 0]
    spans = np.abs(np.diff(corners, axis=0)).max(axis=1)
    metres = np.hypot(*(sides := np.diff(_on_floor(image, corners), axis=0)).T)
    if metres.sum() < LEAST_M or len(path) < FILLED * spans.sum():
        return False
    if green > GREEN:
        return True
    if np.mean(spatial.cKDTree(path).query(pixels)[0] < BACKGROUND_PIXELS / 2) < SINGLE:
        return False
    # Seams meet at right angles, so four times their directions are all the same.
    quarters = np.exp(4j * np.arctan2(sides[:, 1], sides[:, 0]))
    askew = np.abs(np.angle(quarters / quarters[metres.argmax()])) / 4 > BEND_RAD
    return bool(metres[askew & (spans > LINK_PIXELS)].sum() > BEND_M)
