"""The ChArUco board that the cameras are calibrated with."""

from typing import Any

import cv2

from kcare_core.geometry import Array

SQUARES = (5, 4)
"""The number of squares across and down."""
MARKER_SHARE, PIXELS_PER_SQUARE, MARGIN_SQUARES = 0.8, 300, 0.1


def charuco(square_m: float) -> Any:
    """Return OpenCV's model of the board. Its origin is top left, with x right and y down."""
    markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    return cv2.aruco.CharucoBoard(SQUARES, square_m, MARKER_SHARE * square_m, markers)


def picture() -> Array:
    """Return a greyscale image of the board, with a white margin."""
    margin = round(MARGIN_SQUARES * PIXELS_PER_SQUARE)
    size = [count * PIXELS_PER_SQUARE + 2 * margin for count in SQUARES]
    return charuco(1.0).generateImage(size, marginSize=margin)
