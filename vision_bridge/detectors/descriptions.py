"""Naming measured things by the colour and the size that the site gives as hints."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from kcare_core.config.site import Appearance, Site, rgb
from kcare_core.geometry import Array
from vision_bridge.shapes import palette
from vision_bridge.shapes.measurement import Measurement

SHADES = (0.66, 0.8, 0.95)
"""How bright a surface looks in the shade and in the light, against the colour that is given."""
LEAST_SHARE = 0.3
"""The share of an object that must have its colour. The rest may be a label or a lid."""
SLACK_M, MAX_RATIO, HANDLE_RATIO = 0.006, 1.4, 1.45
"""Size tolerances: a size may be off by a factor of MAX_RATIO, after SLACK_M is added.

A handle may lengthen a round object by a factor of HANDLE_RATIO.
"""
DARK = 0.15
"""The brightness under which depth is unreliable, so that an error in height counts half."""
NOISE = (0, 3, 7)
FALLEN_COST, PART_COST, TIE = 0.5, 1.0, 0.04


class DescriptionMatch(NamedTuple):
    """How well a measured object fits a description, and whether it is standing upright."""

    cost: float
    """About 0 for a perfect fit. Size and colour each add 1 at their limits."""
    upright: bool


class Descriptions:
    """Matches measured objects against the appearances in the site file."""

    def __init__(self, site: Site) -> None:
        self._looks = {n: item.appearance for n, item in site.objects.items() if item.appearance}
        self.palettes = {name: _palette(look) for name, look in self._looks.items()}

    def fits(self, thing: Measurement) -> dict[str, DescriptionMatch]:
        """Return the site's objects that fit best: none, one, or several described alike."""
        fits = {name: fit for name in self._looks if (fit := self._fit(name, thing))}
        best = min((fit.cost for fit in fits.values()), default=0.0)
        return {name: fit for name, fit in fits.items() if fit.cost < best + TIE}

    def length(self, name: str) -> float:
        """Return the length of an object's diagonal, in metres."""
        return math.hypot(*self._looks[name].size)

    def heights_under(self, tower: Measurement) -> list[float]:
        """Return the heights of the described objects that may be the bottom of a stack."""
        heights = {
            look.size[2]
            for name, look in self._looks.items()
            if look.size[2] < tower.size[2] - 2 * SLACK_M
            and (palette.distances(tower.palette, self.palettes[name]) < palette.ALIKE).mean() > 0.1
        }
        return sorted(heights)

    def _fit(self, name: str, thing: Measurement) -> DescriptionMatch | None:
        off = palette.distances(thing.palette, self.palettes[name]) / palette.ALIKE
        if (off < 1).mean() < LEAST_SHARE:
            return None
        color, look = float(np.quantile(off, LEAST_SHARE)), self._looks[name]
        depth, width, height = look.size
        standing = [max(depth, width), min(depth, width), height]
        ways = [(standing, 0.0, True)]
        if look.shape != "sphere":
            for up in (0, 1):
                flat = sorted((standing[1 - up], height), reverse=True)
                ways.append(([*flat, standing[up]], FALLEN_COST, False))
        fits = [
            DescriptionMatch(color + size + extra + PART_COST * (not thing.whole), upright)
            for sizes, extra, upright in ways
            if (size := _misfit(thing, np.array(sizes), look)) < 1
        ]
        return min(fits, default=None)


def _palette(look: Appearance) -> Array:
    """Return an appearance's shades. A black object gets every hue, as camera noise gives it."""
    pixels = 255 * np.outer(SHADES, rgb(look.color))
    if max(rgb(look.color)) < DARK:
        pixels = np.vstack([pixels, pixels[1] + list(itertools.product(NOISE, repeat=3))])
    return palette.shades(pixels)


def _misfit(thing: Measurement, sizes: Array, look: Appearance) -> float:
    """Return how far a measured size is from the described one, where 1 is the limit.

    An object that is cut off or partly hidden may be smaller.
    """
    measured = np.array(thing.size)
    ratios = np.log((measured + SLACK_M) / (sizes + SLACK_M))
    if look.shape == "cylinder" and thing.hollow:
        ratios[0] -= min(max(ratios[0], 0), math.log(HANDLE_RATIO))
    if max(rgb(look.color)) < DARK:
        ratios[2] /= 2
    if not thing.whole:
        ratios = np.maximum(ratios, 0)
    elif thing.visible < 0.9:
        ratios[:2] = np.where(ratios[:2] < 0, ratios[:2] / 2, ratios[:2])
    return float(np.abs(ratios).max()) / math.log(MAX_RATIO)
