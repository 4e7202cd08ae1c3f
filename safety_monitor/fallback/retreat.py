"""Backing off from a contact, along the way that the arm has just come."""

from collections import deque

import numpy as np

from kcare_core.geometry import Array

STEP_M, STEPS = 0.004, 5
SPEED_M_S = 0.03


class Trail:
    """The arm's last two centimetres of travel. It has just been there, so that space is free."""

    def __init__(self) -> None:
        self._marks: deque[tuple[Array, Array]] = deque(maxlen=STEPS)

    def mark(self, joints: Array, tool: Array) -> None:
        """Record the arm's joints and the tool's position, if the tool has moved by STEP_M."""
        if not self._marks or np.linalg.norm(tool - self._marks[-1][1]) > STEP_M:
            self._marks.append((joints, tool))

    def clear(self) -> None:
        self._marks.clear()

    def way_back(self) -> tuple[Array, float] | None:
        """Return the joints to go back to and the seconds to take, or None if there is no trail."""
        if len(self._marks) < 2:
            return None
        (joints, tool), (_, last) = self._marks[0], self._marks[-1]
        return joints, float(np.linalg.norm(last - tool) + STEP_M) / SPEED_M_S
