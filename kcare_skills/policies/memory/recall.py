"""Finding the trajectories that are like the task at hand: by its text, and then by sight."""

from dataclasses import dataclass

import numpy as np

from kcare_core.geometry import Array
from kcare_skills.policies.memory import embedding

BY_TEXT, BY_SIGHT = 40, 16


@dataclass(frozen=True)
class StoredTrajectory:
    """One successful grasp, indexed for retrieval. `states` and `views` have a row per node."""

    instruction: str
    text: Array
    scene: Array
    states: Array
    """The tool's poses relative to the grasp, as positions and rotation vectors (n, 6)."""
    views: Array


@dataclass(frozen=True)
class Retrieved:
    """The stored trajectories that are most like a task, and how alike they are."""

    trajectories: list[StoredTrajectory]
    semantic: float = 0.0
    visual: float = 0.0
    """The similarity of the best match by image, from 0 to 1. `semantic` is that by text."""

    def like(self, view: Array) -> float:
        """Return the similarity of a policy's image to the nearest view in these trajectories."""
        sight = embedding.of_image(view)
        return max((float((each.views @ sight).max()) for each in self.trajectories), default=0.0)


@dataclass(frozen=True)
class Recall:
    """All the stored trajectories of one policy, oldest first."""

    trajectories: list[StoredTrajectory]

    def retrieve(self, instruction: str, scene: Array) -> Retrieved:
        """Return the trajectories most like an instruction and a scene.

        The newest wins a tie. One that has no scene is compared by its first view.
        """
        if not (newest := self.trajectories[::-1]):
            return Retrieved([])
        by_text = np.array([each.text for each in newest]) @ embedding.of_text(instruction)
        alike = [newest[i] for i in np.argsort(-by_text.round(4), kind="stable")[:BY_TEXT]]
        sights = np.array([each.scene if each.scene.any() else each.views[0] for each in alike])
        by_sight = sights @ embedding.of_image(scene)
        best = [alike[i] for i in np.argsort(-by_sight, kind="stable")[:BY_SIGHT]]
        return Retrieved(best, float(by_text.max()), float(by_sight.max()))
