"""Reading the QR codes and barcodes that a frame shows, and where each is."""

import cv2
import numpy as np
import zxingcpp

from kcare_core.comms.percepts import Detection
from vision_bridge.shapes.points import PointImage

SCALES, MAX_TEXT = (1, 2), 200
"""The enlargements at which a frame is read, and the most characters kept of a code.

A code of two pixels a square is read more reliably once it is enlarged.
"""


def read_codes(image: PointImage) -> tuple[Detection, ...]:
    """Return a detection for each code in an image, named by its text.

    A code may appear twice. One with no depth cannot be assigned to an object, and is left out.
    """
    grey, found = cv2.cvtColor(image.full_color, cv2.COLOR_RGB2GRAY), []
    for scale in SCALES:
        enlarged = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        for code in zxingcpp.read_barcodes(enlarged):
            at = code.position
            ends = (at.top_left, at.top_right, at.bottom_left, at.bottom_right)
            corners = np.array([(end.x, end.y) for end in ends]) // (scale * image.stride)
            (left, top), (right, bottom) = corners.min(axis=0).clip(0), corners.max(axis=0) + 1
            points = image.points[top:bottom, left:right].reshape(-1, 3)
            if len(points := points[np.isfinite(points[:, 2])]):
                x, y, z = np.median(points, axis=0).tolist()
                found.append(Detection(code.text[:MAX_TEXT], (x, y, z), 0.0, True, 1.0))
    return tuple(found)
