"""Finding a spill on the floor, by the colour that the site gives for spills."""

import cv2
import numpy as np

from kcare_core.config.site import SPILL
from kcare_core.geometry import Array
from vision_bridge.detectors.color import ColorDetector
from vision_bridge.shapes.points import PointImage

ACROSS_M = (0.12, 1.0)
"""The sizes of a puddle. A drop is smaller, and a rug is larger."""
SURROUNDED = 0.9
"""This share of the pixels around a puddle show floor, so that all of it is in view."""
_AROUND = np.ones((5, 5), np.uint8)


def find_puddles(image: PointImage, floor: Array, colors: ColorDetector) -> list[Array]:
    """Return the map points (n, 2) of each puddle. `floor` is the mask of the open floor."""
    puddles = []
    for region in colors.detect(image.color, [SPILL]):
        count, labels = cv2.connectedComponents((region.mask & floor).astype(np.uint8))
        for patch in (labels == label for label in range(1, count)):
            points = image.points[patch][:, :2]
            points = points[np.isfinite(points[:, 0])]
            rim = (cv2.dilate(patch.astype(np.uint8), _AROUND) > 0) & ~patch
            whole = len(points) and (floor & ~region.mask)[rim].mean() > SURROUNDED
            if whole and ACROSS_M[0] < np.ptp(points, axis=0).max() < ACROSS_M[1]:
                puddles.append(points)
    return puddles
