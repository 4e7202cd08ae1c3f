"""The objects of a benchmark: a folder of scans, or the bundled things."""

import csv
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial import ConvexHull

from kcare_core.codes import ConfigError
from kcare_core.geometry import rotation_z
from kcare_sim.world.catalogue import CATALOGUE
from kcare_sim.world.mesh import Mesh
from kcare_sim.world.scans import load_scan

DENSITY_KG_M3, MASS_KG = 600.0, (0.02, 0.9)
VESSELS = {"cup", "mug", "bowl", "glass", "jug"}
METAL = {"can", "fork", "spoon", "knife", "wrench", "padlock", "scissors", "pan", "keys"}
SECTION_M, SPARE_M = 0.024, 0.008
"""SECTION_M is a finger's width. What it grips must be SPARE_M narrower than the opening."""
TALL = 1.3
"""The ratio of height to width above which an object may also be found lying down."""


@dataclass(frozen=True)
class BenchObject:
    """An object that a benchmark can put in the world."""

    source: str
    """A scan's folder, or a bundled thing's name."""
    category: str
    """What a person calls it."""

    @property
    def held_out(self) -> bool:
        """Whether it is among the third of the categories that nothing was tuned on."""
        return zlib.crc32(self.category.encode()) % 3 == 0

    @property
    def mesh(self) -> Mesh:
        """The object's mesh. Raises ConfigError if its scan cannot be loaded."""
        return (
            CATALOGUE[self.source]() if self.source in CATALOGUE else load_scan(Path(self.source))
        )

    @property
    def spills(self) -> bool:
        return self.category.split()[-1] in VESSELS and "magnifying" not in self.category

    @property
    def may_lie(self) -> bool:
        size = self.mesh.size
        return bool(size[2] > TALL * size[:2].min()) and not self.spills

    def entry(self, lying: bool) -> dict[str, Any]:
        """Return the object as an entry under a world file's `things`."""
        volume = sum(ConvexHull(part).volume for part in self.mesh.parts)
        return {
            "mesh": self.source,
            "mass": float(np.clip(DENSITY_KG_M3 * volume * (1 + 2 * self.spills), *MASS_KG)),
            "spills": self.spills,
            "shiny": bool(METAL & set(self.category.split())),
            "lying": lying,
        }

    def fits(self, opening: float, lying: bool) -> bool:
        """Return whether level fingers can close on it anywhere as it rests.

        A vessel always fits, by its rim.
        """
        if self.spills:
            return True
        mesh = self.mesh.at_rest(lying)
        shares = np.random.default_rng(0).dirichlet(np.ones(3), (4, len(mesh.faces)))
        points = np.einsum("sfc,fcd->sfd", shares, mesh.vertices[mesh.faces]).reshape(-1, 3)
        for yaw in np.linspace(0, np.pi, 36, endpoint=False):
            along, across, _ = (points @ rotation_z(yaw)).T
            first, last = np.quantile(along, (0.3, 0.7))
            for middle in np.linspace(first, last, 9):
                section = np.sort(across[np.abs(along - middle) < SECTION_M / 2])
                pieces = np.split(section, np.flatnonzero(np.diff(section) > SECTION_M) + 1)
                if any(len(piece) and np.ptp(piece) < opening - SPARE_M for piece in pieces):
                    return True
        return False


def load_objects(folder: Path | None) -> list[BenchObject]:
    """Return the objects in the folder's `objects.csv`, or with None the bundled things.

    Each row needs a `folder` and a `category`. Raises ConfigError.
    """
    if folder is None:
        names = {"remote": "remote control", "phone": "mobile phone", "coffee can": "can of coffee"}
        return [BenchObject(name, names.get(name, name)) for name in CATALOGUE]
    listing = folder.expanduser().resolve() / "objects.csv"
    try:
        with listing.open(encoding="utf-8-sig", newline="") as stream:
            rows = list(csv.DictReader(stream))
        return [
            BenchObject(str(listing.parent / r["folder"]), " ".join(r["category"].lower().split()))
            for r in rows
        ]
    except (KeyError, TypeError, AttributeError):
        raise ConfigError(f"{listing}: each row needs a `folder` and a `category`") from None
    except (OSError, ValueError, csv.Error) as error:
        raise ConfigError(f"{listing}: {getattr(error, 'strerror', None) or error}") from error
