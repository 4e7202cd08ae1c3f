"""Embeddings of texts and images as unit vectors, compared by dot product. They need no model."""

from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer

from kcare_core.geometry import Array
from kcare_core.text.names import fold

THUMBNAIL, LEVELS = (8, 6), 4
SIGHT_SIZE = THUMBNAIL[0] * THUMBNAIL[1] + LEVELS**3
_TEXTS = HashingVectorizer(
    analyzer="char_wb", ngram_range=(3, 4), n_features=512, alternate_sign=False
)


def of_text(text: str) -> Array:
    """Embed a text by its hashed character n-grams."""
    return _TEXTS.transform([fold(text)]).toarray()[0].astype(np.float32)


def of_image(image: Array | None) -> Array:
    """Embed an image by its layout of light and dark, and its colours. No image gives zeros."""
    if image is None:
        return np.zeros(SIGHT_SIZE, np.float32)
    small = cv2.resize(image, (64, 48), interpolation=cv2.INTER_AREA)
    layout = cv2.resize(small.mean(axis=2), THUMBNAIL, interpolation=cv2.INTER_AREA).ravel()
    colors = cv2.calcHist([small], [0, 1, 2], None, [LEVELS] * 3, [0, 256] * 3).ravel() ** 0.25
    parts = [part / max(np.linalg.norm(part), 1e-9) for part in (layout, colors)]
    return (np.concatenate(parts) / np.sqrt(2)).astype(np.float32)


def is_image(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 3 and value.dtype == np.uint8


def view_in(observation: Mapping[str, Any]) -> Array | None:
    """Return the wrist camera's image in an observation, or else any image, or None."""
    names = [name for name, value in observation.items() if is_image(value)]
    return observation[min(names, key=lambda name: "wrist" not in name)] if names else None
