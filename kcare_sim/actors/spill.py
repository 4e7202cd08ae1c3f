"""A spill: drops on a surface, which a cloth takes up where it is pressed on them."""

import math
from collections import Counter

import mujoco
import numpy as np

from kcare_core.geometry import Array
from kcare_sim.scene.overrides import PARKED
from kcare_sim.scene.things import DROPS, drop_name
from kcare_sim.truth import Part, Truth, gripped

PRESSED_N = 1.0
RUBBED_M = 0.08
"""A surface is wiped once a cloth has been pressed along it this far, and no drop is left."""


class SimulatedSpill:
    """Tracks where a held cloth is rubbed, and removes the drops that it passes over."""

    def __init__(self, truth: Truth) -> None:
        self._truth, site = truth, truth.site
        self._cloths = [name for name, placed in truth.things.items() if placed.thing.wipes]
        self._at = site.spill.at
        drops = range(DROPS if self._at else 0)
        """The mocap ids of the drops that are left."""
        self.drops = [truth.model.body(drop_name(index)).mocapid[0] for index in drops]
        """The mocap bodies of those that are left."""
        self._rubbed: Counter[str] = Counter()
        self._last: dict[str, Array] = {}

    @property
    def wiped(self) -> list[str]:
        """The places that count as wiped."""
        rubbed = [place for place, mm in self._rubbed.items() if mm >= 1000 * RUBBED_M]
        return [place for place in rubbed if place != self._at or not self.drops]

    def act(self, touching: dict[str, set[Part]]) -> None:
        for name in self._cloths:
            places = [p.name for p in touching[name] if p.name in self._truth.site.places]
            if places and gripped(touching[name]) and self._force(name) > PRESSED_N:
                self._rub(name, places[0])
            else:
                self._last.pop(name, None)

    def _force(self, cloth: str) -> float:
        truth, wrench, total = self._truth, np.empty(6), 0.0
        for index, geoms in enumerate(truth.data.contact.geom.tolist()):
            parts = [truth.parts[geom] for geom in geoms]
            if Part("object", cloth) in parts and any(p.kind == "furniture" for p in parts):
                mujoco.mj_contactForce(truth.model, truth.data, index, wrench)
                total += wrench[0]
        return total

    def _rub(self, cloth: str, place: str) -> None:
        truth, position = self._truth, self._truth.position(cloth).copy()
        if mm := int(1000 * math.dist(position[:2], self._last.setdefault(cloth, position)[:2])):
            self._rubbed[place] += mm
            self._last[cloth] = position
        axes, half = truth.axes(cloth), truth.size(cloth)[:2] / 2
        for drop in list(self.drops) if place == self._at else ():
            if np.all(np.abs((truth.data.mocap_pos[drop] - position) @ axes)[:2] < half):
                truth.data.mocap_pos[drop] = PARKED
                self.drops.remove(drop)
