"""Proposing a name for a piece of furniture, by the image-and-text model and by its height."""

import itertools
from collections.abc import Sequence

import cv2
import numpy as np

from kcare.commissioning.teaching.scanning import Picture
from kcare.commissioning.touring.pieces import Piece
from kcare_core.config.site import TALLEST_THING_M
from kcare_core.geometry import Array, apply
from kcare_core.home.hazards import seat_style
from vision_bridge.detectors.naming import PROMPT
from vision_bridge.detectors.siglip.model import Siglip

KINDS = {
    "sofa": (0.33, 0.55, 0.6, 3.0),
    "chair": (0.35, 0.6, 0.06, 0.6),
    "bed": (0.35, 0.7, 1.2, 4.5),
    "table": (0.66, 0.8, 0.35, 3.0),
    "desk": (0.68, 0.8, 0.4, 1.5),
    "coffee table": (0.3, 0.55, 0.25, 1.2),
    "side table": (0.45, 0.7, 0.06, 0.35),
    "nightstand": (0.42, 0.72, 0.1, 0.4),
    "counter": (0.83, 1.05, 0.4, 4.0),
    "tv stand": (0.35, 0.65, 0.3, 1.6),
    "shelf": (0.4, 1.25, 0.1, 0.7),
    "chest of drawers": (0.6, 1.25, 0.2, 0.8),
}
"""For each kind, the least and the greatest height of its top, and the same for its area.

Seats come first, and so win a tie: it is safer to take a table for a seat than the reverse.
"""
UNUSUAL, VIEWS, MARGIN = 6.0, 2, 1.15
"""The penalty, in logits, for a height or an area out of range, and how many views are judged."""
SEAT_DEPTH_M = 0.5
_SIGNS = np.array([*itertools.product((-1, 1), repeat=3)])


def propose_name(piece: Piece, pictures: Sequence[Picture], model: Siglip | None) -> str:
    """Return the likeliest kind of furniture. `pictures` have their poses in the map."""
    box, ranges = piece.top, np.reshape([*KINDS.values()], (-1, 2, 2))
    size = np.array([box.top, box.depth * box.width])
    logits = -UNUSUAL * ((size < ranges[..., 0]) | (size > ranges[..., 1])).sum(axis=1)
    if piece.whole.top - box.top > TALLEST_THING_M and box.depth > SEAT_DEPTH_M:  # It has a back.
        logits = np.where([bool(seat_style(kind)) for kind in KINDS], logits, -np.inf)
    if model and (crops := _crops(piece, pictures)):
        texts = model.texts([PROMPT.format(kind) for kind in KINDS])
        logits = logits + model.scale * texts @ np.mean([*map(model.image, crops)], axis=0)
    return [*KINDS][logits.argmax()]


def _crops(piece: Piece, pictures: Sequence[Picture]) -> list[Array]:
    """Return square pictures of a piece, from the views that show the most of its box."""
    box, views = piece.whole, []
    corners = apply(box.pose.matrix(), _SIGNS * box.half_size + (0, 0, box.centre[2]))
    for picture in pictures:
        (pixels, z), (color, info, _) = picture.pixels_of(corners), picture
        if z.min() > 0.1:
            whole = np.array([pixels.min(axis=0), pixels.max(axis=0)])
            shown = whole.clip(0, (info.width, info.height))
            area = np.ptp(shown, axis=0).prod()
            views.append((area**2 / np.ptp(whole, axis=0).prod() / z.mean() ** 0.5, color, shown))
    views = sorted((view for view in views if view[0] > 0), key=lambda view: -view[0])[:VIEWS]
    return [
        cv2.getRectSubPix(
            color, (int(MARGIN * np.ptp(at, axis=0).max()) + 1,) * 2, at.mean(axis=0).tolist()
        )
        for _, color, at in views
    ]
