"""Comparing colours in a way that shade and exposure hardly change."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from kcare_core.geometry import Array

SAMPLES = 48
ALIKE = 0.13
"""The distance under which two shades are the same colour: about 7° between directions in RGB."""
FLOOR = 10.0
"""An offset added to each channel, so that the noise of a black pixel gives it no hue."""
BRIGHTNESS = (0.28, 0.1)
"""How much the logarithm of brightness counts in a grey, and in a strong colour."""
STRONG = 0.3
SKIN_HUE_DEG, SKIN_SATURATION = (-15, 38), (0.15, 0.85)


def shades(pixels: ArrayLike) -> Array:
    """Convert RGB pixels (n, 3), from 0 to 255, to shades (n, 4) that are near for like colours."""
    lifted = np.asarray(pixels, np.float32) + FLOOR
    length = np.sqrt(np.einsum("ij,ij->i", lifted, lifted))
    direction = lifted / length[:, None]
    greyness = np.minimum(direction.sum(axis=1) / 3**0.5, 1)
    weight = np.interp(np.arccos(greyness), (0, STRONG), BRIGHTNESS)
    return np.column_stack([direction, weight * np.log(length / 255)])


def palette_of(pixels: Array) -> Array:
    """Return an even sample of the shades of some pixels."""
    return shades(pixels[np.linspace(0, len(pixels) - 1, SAMPLES).astype(int)])


def distances(some: Array, palette: Array) -> Array:
    """Return the distance from each of some shades to the nearest in a palette."""
    return cdist(some, palette).min(axis=1)


def likeness(one: Array, other: Array) -> float:
    """Return the mean share of each palette that the other has too, from 0 to 1."""
    near = cdist(one, other) < ALIKE
    return float(near.any(axis=0).mean() + near.any(axis=1).mean()) / 2


def is_skin(colors: Array) -> Array:
    """Whether each RGB colour (n, 3) could be skin. Skin of every tone has much the same hue."""
    red, green, blue = colors.T.astype(float)
    chroma = red - np.minimum(green, blue)
    hue = 60 * (green - blue) / np.maximum(chroma, 1)
    saturation = chroma / np.maximum(red, 1)
    lowest, highest = np.transpose([SKIN_HUE_DEG, SKIN_SATURATION])
    values = np.column_stack([hue, saturation])
    return np.asarray(((values > lowest) & (values < highest)).all(axis=1))
