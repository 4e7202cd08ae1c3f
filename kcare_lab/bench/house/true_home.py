"""What a house really has: its surfaces and its floor. The robot is never given any of it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage

from kcare_core.config.grid import FREE, OCCUPIED, UNKNOWN, Grid
from kcare_core.config.site import RUG_M
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.blocks import largest_rectangle
from kcare_sim.world.house import House, Piece

KINDS = {
    "surface": ("table", "desk", "stand", "cabinet", "counter", "shelf", "rack", "chest"),
    "chair": ("chair", "stool"),
    "seat": ("sofa", "couch", "bed"),
    "bin": ("trash", "bin"),
    "bag": ("bag",),
}
"""The last word of a piece's name says what it is."""
TOPS_M, LEAST_M2, NARROWEST_M, HEADROOM_M = (0.3, 1.25), 0.06, 0.18, 0.25
"""A surface is within TOPS_M of the floor, is this large, and has HEADROOM_M over it."""
CELL_M, LEVEL_M, MAP_CELL_M, UNDER_M = 0.01, 0.002, 0.05, 1.6


@dataclass(frozen=True)
class TrueSurface:
    name: str
    box: Box
    """The largest rectangle of a level top, as a box with no height."""
    top: Array
    """Points (n, 2) all over that level of its piece, CELL_M apart."""


def called(piece: Piece) -> str:
    """Return what a person calls a piece, as "night stand" for NightStand_01_002."""
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]{2,}(?![a-z])", piece.name)).lower()


def kind_of(piece: Piece) -> str:
    last = called(piece).rpartition(" ")[2]
    return next((kind for kind, words in KINDS.items() if last.endswith(words)), "other")


def true_surfaces(house: House) -> list[TrueSurface]:
    """Return every level of every table, cabinet and shelf. An L-shaped one gives two."""
    found, counts = [], Counter[str]()
    for piece in (each for each in house.pieces if kind_of(each) == "surface"):
        for box, top in _rectangles(piece):
            counts[name := called(piece)] += 1
            found.append(TrueSurface(name + f" {counts[name]}" * (counts[name] > 1), box, top))
    return found


def true_grid(house: House, moved: Mapping[str, Pose2D], without: Collection[str] = ()) -> Grid:
    """Return the floor on which someone can stand, if the pieces of some kinds are left out."""
    pieces = [p for p in house.pieces if p.bounds.top > RUG_M and kind_of(p) not in without]
    blocks = [b for p in pieces for b in p.blocks(moved.get(p.name, p.pose)) if b.bottom < UNDER_M]
    corners = np.array([block.corners for block in blocks])
    low = corners.min(axis=(0, 1)) - 4 * MAP_CELL_M
    shape = ((corners.max(axis=(0, 1)) - low) / MAP_CELL_M).astype(int)[::-1] + 4
    grid = Grid(np.full(shape, FREE, np.int8), MAP_CELL_M, Pose2D(*low.tolist()))
    for outline in np.rint(grid.to_cells(corners)).astype(np.int32)[..., ::-1]:
        cv2.fillConvexPoly(grid.cells, outline.copy(), OCCUPIED)
    regions, _ = ndimage.label(grid.cells == FREE)
    sizes = np.bincount(regions.ravel())
    sizes[[0, regions[0, 0]]] = 0
    grid.cells[(regions > 0) & (regions != sizes.argmax())] = UNKNOWN
    return grid


def _rectangles(piece: Piece) -> Iterator[tuple[Box, Array]]:
    faces, low = piece.triangles, piece.triangles.min(axis=(0, 1))[:2]
    shape = np.ceil((faces.max(axis=(0, 1))[:2] - low) / CELL_M).astype(int) + 1
    normals = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    level, heights = np.ptp(faces[..., 2], axis=1) < LEVEL_M, faces[..., 2].max(axis=1)

    def drawn(which: Array) -> Array:
        mask = np.zeros(shape, np.uint8)
        for face in np.rint((faces[which, :, :2] - low) / CELL_M).astype(np.int32):
            cv2.fillConvexPoly(mask, face[:, ::-1].copy(), 1)
        return mask > 0

    upward = level & (normals[:, 2] > 0) & (heights > TOPS_M[0]) & (heights < TOPS_M[1])
    levels = np.unique(heights[upward].round(3))
    for height in levels[np.diff(levels, append=np.inf) > 2 * LEVEL_M][::-1].tolist():
        over = (heights > height + LEVEL_M) & (faces[..., 2].min(axis=1) < height + HEADROOM_M)
        whole = drawn(upward & (np.abs(heights - height) < 2 * LEVEL_M))
        left, cells = whole & ~drawn(over), np.argwhere(ndimage.binary_fill_holes(whole))
        top = apply(piece.pose.matrix(), np.insert(low + CELL_M * cells, 2, 0, 1))
        while left.any():
            block = largest_rectangle(left)
            first, last = low + CELL_M * np.array([(s.start, s.stop - 1) for s in block]).T
            depth, width = (last - first).tolist()
            if depth * width < LEAST_M2 or min(depth, width) < NARROWEST_M:
                break
            left[block], middle = False, Pose2D(*((first + last) / 2).tolist())
            yield Box(piece.pose.compose(middle), depth, width, height, height), top[:, :2]
