"""Textured, rigid figures of people, which are read from MJCF files and can be laid down."""

import math
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array, Pose2D
from kcare_sim.world.house import Piece, load_house

STANDING_M, SEATED_M, BODY_M = (1.5, 2.0), (1.1, 1.4), 0.85
"""The heights of a standing and of a seated figure. One wider than BODY_M includes furniture."""
HEAD_M, FEET_M = 0.2, 0.1


@dataclass(frozen=True, eq=False)
class Figure:
    """A person's shapes. The origin is on the floor under their middle."""

    piece: Piece
    textures: tuple[Array, ...]

    @property
    def posture(self) -> str:
        """`standing`, `seated`, or "" if it is neither or includes furniture."""
        box = self.piece.bounds
        heights = {"standing": STANDING_M, "seated": SEATED_M}.items()
        fits = (name for name, (low, high) in heights if low < box.top < high)
        return next(fits, "") * (max(box.depth, box.width) < BODY_M)

    @property
    def points(self) -> Array:
        return self.piece.triangles.mean(axis=1)

    def facing_ahead(self) -> "Figure":
        """Return it turned so that its feet are ahead of its head, as a seated person's are."""
        points, top = self.points, self.piece.bounds.top
        feet, head = points[points[:, 2] < FEET_M], points[points[:, 2] > top - HEAD_M]
        x, y, _ = feet.mean(axis=0) - head.mean(axis=0)
        return self._turned(Rotation.from_euler("z", -math.atan2(y, x)))

    def laid_down(self, quarters: int) -> "Figure":
        """Return it lying with its feet ahead, after it was turned about its height."""
        return self._turned(Rotation.from_euler("zy", (quarters * math.pi / 2, -math.pi / 2)))

    def _turned(self, turn: Rotation) -> "Figure":
        matrix = turn.as_matrix().T
        corners = self.piece.triangles.reshape(-1, 3) @ matrix
        low, high = corners.min(axis=0), corners.max(axis=0)
        origin = np.append((low + high)[:2] / 2, low[2])
        shapes = (replace(s, triangles=s.triangles @ matrix - origin) for s in self.piece.shapes)
        return replace(self, piece=Piece(self.piece.name, Pose2D(), tuple(shapes)))


@cache
def load_figures(folder: Path) -> tuple[Figure, ...]:
    """Read each NAME/model.xml under a folder that stands or sits. Raises ConfigError."""
    models = map(load_house, sorted(folder.resolve().glob("*/model.xml")))
    figures = [Figure(model.pieces[0], model.textures) for model in models]
    if not {"standing", "seated"} <= {each.posture for each in figures}:
        raise ConfigError(f"{folder}: expected NAME/model.xml of a standing and a seated person")
    return tuple(each.facing_ahead() for each in figures if each.posture)
