"""Finding the trajectories that are like the task at hand: by its text, and then by sight."""

from dataclasses import dataclass

import numpy as np

from kcare_core.geometry import Array
from kcare_skills.policies.memory import embedding

BY_TEXT, BY_SIGHT = 40, 16


@dataclass(frozen=True)
class StoredTrajectory:
    """Row by row, its nodes: each is linked to the one before and the one after."""

    instruction: str
    text: Array
    scene: Array
    states: Array
    """The tool, seen from where it was to grasp: a position and a rotation vector."""
    views: Array


@dataclass(frozen=True)
class Retrieved:
    trajectories: list[StoredTrajectory]
    semantic: float = 0.0
    visual: float = 0.0
    """The likeness of the best, from 0 to 1."""

    def like(self, view: Array) -> float:
        """Of a policy's own image to the nearest that these hold."""
        sight = embedding.of_image(view)
        return max((float((each.views @ sight).max()) for each in self.trajectories), default=0.0)


@dataclass(frozen=True)
class Recall:
    trajectories: list[StoredTrajectory]

    def retrieve(self, instruction: str, scene: Array) -> Retrieved:
        """Of equals, the newest. One that has no scene goes by its first view."""
        if not (newest := self.trajectories[::-1]):
            return Retrieved([])
        by_text = np.array([each.text for each in newest]) @ embedding.of_text(instruction)
        alike = [newest[i] for i in np.argsort(-by_text.round(4), kind="stable")[:BY_TEXT]]
        sights = np.array([each.scene if each.scene.any() else each.views[0] for each in alike])
        by_sight = sights @ embedding.of_image(scene)
        best = [alike[i] for i in np.argsort(-by_sight, kind="stable")[:BY_SIGHT]]
        return Retrieved(best, float(by_text.max()), float(by_sight.max()))
