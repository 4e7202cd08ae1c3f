"""Finding people by the colour of their clothes, and a spill by its own."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from kcare_core.config.site import SPILL, Site, rgb
from kcare_core.geometry import Array
from vision_bridge.detectors.port import Region

MAX_ANGLE_RAD = math.radians(8)
"""The largest angle in RGB between matching colours. Light scales a colour but keeps its angle."""
TIE_RAD = math.radians(1.5)
BRIGHTNESS = (0.4, 1.2)
"""How dark and how bright a surface may look, against the colour that the site gives."""
MIN_PIXELS = 8


class ColorDetector:
    """Finds people and spills by the colours that the site gives.

    It does not find objects, but uses their colours so that their pixels are not taken for a
    person's.
    """

    def __init__(self, site: Site) -> None:
        colors = {n: item.appearance.color for n, item in site.objects.items() if item.appearance}
        self._things = set(colors)
        colors |= {name: person.clothes for name, person in site.people.items() if person.clothes}
        colors[SPILL] = site.spill.color
        self._names = list(colors)
        values = np.array([rgb(color) for color in colors.values()], np.float32).reshape(-1, 3)
        self._brightness = np.maximum(np.linalg.norm(values, axis=1), 1e-3)
        self._directions = values / self._brightness[:, None]

    def warm_up(self) -> None:
        """Do nothing, as there is nothing to load."""

    def knows(self, name: str) -> bool:
        """Whether the site gives a colour for it."""
        return name in self._names

    def detect(self, color: Array, names: Sequence[str]) -> list[Region]:
        if not (names := [name for name in names if self.knows(name) and name not in self._things]):
            return []
        pixels = color.reshape(-1, 3).astype(np.float32) / 255
        brightness = np.sqrt(np.einsum("ij,ij->i", pixels, pixels)) + 1e-6
        regions = []
        for name in names:
            index = self._names.index(name)
            cosines = pixels @ self._directions[index] / brightness
            near = np.flatnonzero(cosines > math.cos(MAX_ANGLE_RAD))
            every = pixels[near] @ self._directions.T / brightness[near, None]
            angles = np.arccos(np.minimum(every, 1))
            light = brightness[near] / self._brightness[index]
            ours = angles[:, index] < angles.min(axis=1) + TIE_RAD
            ours &= (light > BRIGHTNESS[0]) & (light < BRIGHTNESS[1])
            matched = np.zeros(color.shape[:2], np.uint8)
            matched.flat[near[ours]] = 1
            _, labels, stats, _ = cv2.connectedComponentsWithStats(matched)
            mask = (matched > 0) & (stats[:, cv2.CC_STAT_AREA] >= MIN_PIXELS)[labels]
            if mask.any():
                score = 1 - float(np.median(angles[ours, index])) / MAX_ANGLE_RAD
                regions.append(Region(name, mask, score))
        return regions
