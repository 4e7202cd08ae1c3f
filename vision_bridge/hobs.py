"""Finding the lit rings of a glass hob, which depth shows as free worktop."""

import cv2
import numpy as np

from kcare_core.comms.percepts import Detection
from kcare_core.config.site import Site
from vision_bridge.regions import on_surfaces
from vision_bridge.shapes.points import PointImage

GLOW_RED, GLOW_GREEN, GLOW_BLUE = 110, 0.55, 0.4
"""A glow has at least this much red, and at most these shares of it in green and in blue."""
DARK, DARK_SHARE, BORDER_PIXELS = 0.3, 0.5, 9
"""The glass is DARK beside the glow, over DARK_SHARE of the border around a ring."""
LEAST_PIXELS, LEAST_M = 100, 0.08
HEAT_M, HEIGHT_M = 0.1, 0.01
"""The space that a ring takes: HEAT_M all around it, and HEIGHT_M above it."""


def lit_rings(image: PointImage, site: Site) -> list[Detection]:
    """Return a nameless obstacle for each flat red patch on dark glass that lies on a surface."""
    red, green, blue = cv2.split(np.ascontiguousarray(image.color))
    glows = (red > GLOW_RED) & (green < GLOW_GREEN * red) & (blue < GLOW_BLUE * red)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(glows.astype(np.uint8))
    rings = []
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= LEAST_PIXELS) + 1:
        patch = labels == label
        around = cv2.dilate(patch.astype(np.uint8), np.ones((BORDER_PIXELS,) * 2, np.uint8))
        border = image.color[(around > 0) & ~patch].max(axis=1)
        if not len(border) or (border < DARK * np.median(red[patch])).mean() < DARK_SHARE:
            continue
        points = image.points[patch]
        flat = points[on_surfaces(points, site)]
        if len(flat) > len(points) / 2 and np.ptp(flat[:, :2], axis=0).max() >= LEAST_M:
            low, high = flat.min(axis=0), flat.max(axis=0)
            (x, y, z), (depth, width, _) = ((low + high) / 2).tolist(), (high - low).tolist()
            size = depth + 2 * HEAT_M, width + 2 * HEAT_M, HEIGHT_M
            rings.append(Detection("", (x, y, z + HEIGHT_M / 2), 0.0, True, 0.0, size=size))
    return rings
