"""What the robot can measure of a task before it chooses a policy."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import stats

from kcare_core.geometry import Array

SHARP, CONTRAST, BITS, NOISY = 0.15, 0.12, 5.0, 0.08
"""An image scores fully with edges of SHARP, a deviation of CONTRAST and an entropy of BITS.

Noise of NOISY halves its overall quality.
"""
_FINE = np.array([[1, -2, 1], [-2, 4, -2], [1, -2, 1]]) / 6
"""A filter that passes an image's noise at its own size, and little else."""
MEDIANS_PER_DEVIATION = 1.4826


@dataclass(frozen=True)
class HeadEvidence:
    """What the head has just seen of the object."""

    image: Array
    positions: Sequence[Array]
    """The object's position in the base frame, from each look."""
    rivals: int
    """The number of other objects there that could be taken for it."""

    def measures(self) -> dict[str, float]:
        """Return the evidence for routing: the spread of positions, rivals and image quality."""
        spread = float(np.linalg.norm(np.ptp(self.positions, axis=0)))
        return {"pose_spread_m": spread, "rivals": self.rivals} | image_quality(self.image)


def image_quality(image: Array) -> dict[str, float]:
    """Return measures of an image's quality, from 0 to 1. For all but `noise`, more is better."""
    gray = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    levels = gray.astype(np.float32) / 255
    smooth = cv2.medianBlur(levels, 3)
    edges = np.hypot(*np.gradient(smooth))
    clipped = np.mean((gray < 5) | (gray > 250))
    parts = {
        "exposure": min(2 * levels.mean(), 1) * (1 - clipped),
        "sharpness": np.quantile(edges, 0.995) / SHARP,
        "contrast": smooth.std() / CONTRAST,
        "entropy": stats.entropy(np.bincount(gray.ravel()), base=2) / BITS,
    }
    scores = {name: min(float(value), 1.0) for name, value in parts.items()}
    fine = cv2.filter2D(image[..., 1].astype(np.float32) / 255, -1, _FINE)
    noise = MEDIANS_PER_DEVIATION * float(np.median(np.abs(fine)))
    whole = float(np.prod([*scores.values()]) ** (1 / len(scores))) * max(1 - noise / NOISY / 2, 0)
    return scores | {"noise": noise, "image_quality": whole}
