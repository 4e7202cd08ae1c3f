"""The detector interface, and the regions that a detector returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from kcare_core.config.site import Site
from kcare_core.geometry import Array

MAX_REGIONS = 50


@dataclass(frozen=True)
class Region:
    """Pixels that may show one named thing, or several of its kind."""

    name: str
    mask: Array
    """A boolean mask of shape (height, width)."""
    score: float
    pinches: tuple[tuple[float, float, float, float], ...] = ()
    """The detector's own grasps, best first: the column and the row of each of two fingers."""
    outlined: bool = False
    """Whether the mask follows the thing's outline, and is not only a box round it."""


class Detector(Protocol):
    """The protocol that every detector implements."""

    def warm_up(self) -> None:
        """Load what the first look would wait for. Raises Failure."""

    def detect(self, color: Array, names: Sequence[str]) -> list[Region]:
        """Return where these objects and people are in an RGB image.

        Raises Failure if it cannot tell.
        """


def phrase(site: Site, name: str) -> str:
    """Return the text to ask a model for. For a person it is "person", and not their name."""
    return "person" if name in site.people else " ".join(name.lower().replace(".", " ").split())


def box_mask(shape: tuple[int, ...], left: float, top: float, right: float, bottom: float) -> Array:
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    return (columns + 0.5 >= left) & (columns < right) & (rows + 0.5 >= top) & (rows < bottom)
