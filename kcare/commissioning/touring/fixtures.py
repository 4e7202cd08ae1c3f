"""What a tour has seen besides walls and finds: fixtures, and small things that stand free."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import ndimage

from kcare_core.config.grid import FREE, OCCUPIED, Grid
from kcare_core.config.site import TALLEST_THING_M
from kcare_core.config.voxels import LAYERS, VOXEL_M, Voxels
from kcare_core.geometry import Array, Box, apply

LEAST_POINTS, LEAST_VOXELS = 3, 6
"""A voxel with fewer points is noise, and so is a group of fewer voxels, as beside an edge."""
TALL_M, WALL_M = 1.3, 0.07
"""What reaches TALL_M is a wall if the lidar met it. Points within WALL_M of that are the wall."""
SEEN_UP_TO_M, GAP_LAYERS, SCAN_M = 1.45, 5, 0.3
"""What reaches SEEN_UP_TO_M may go on to the ceiling, and what the lidar met reaches SCAN_M."""
OF_FIND_M, SHELF_M = 0.05, 0.52
"""A surface with a board within SHELF_M over it is a shelf."""
PANEL_M = 0.025
"""A shelf's board is measured over the front edges of its sides, which reach this far into it."""
POST_M = 0.08
"""Within this of its ends, what goes on up through a shelf's top board is one of its posts."""
LOOSE_M, SEEN_AGAIN_M = 0.75, 0.3
"""What stands free and is no larger than LOOSE_M may be a chair or a person, and so may move."""
_BESIDE = np.ones((3, 3), bool)


@dataclass(frozen=True)
class Remainder:
    voxels: Voxels
    """The fixtures."""
    grid: Grid
    """The map, without the legs of what gets moved."""
    loose: Array
    """A mask of the points that belong to those."""


def remainder(points: Array, grid: Grid, people: list[Box], surfaces: list[Box]) -> Remainder:
    """Sort out the points (n, 3) that are not `people`, `surfaces` or the things on those."""
    shape = np.ceil(np.multiply(grid.cells.shape, grid.resolution / VOXEL_M)).astype(int)
    empty = Voxels(np.zeros((*shape, LAYERS), bool), np.zeros(shape, bool), grid.origin)
    index = (*_columns(empty, points), (points[:, 2] / VOXEL_M).astype(int).clip(0, LAYERS - 1))

    def occupied(which: Array) -> Array:
        flat = np.ravel_multi_index(index, empty.occupied.shape)[which]
        return np.bincount(flat, minlength=empty.occupied.size).reshape(*shape, -1) >= LEAST_POINTS

    seen, echoes = occupied(np.ones(len(points), bool)), grid.cells == OCCUPIED
    tall = ndimage.binary_dilation(seen[..., int(TALL_M / VOXEL_M) :].any(axis=2), _BESIDE)
    low = ndimage.binary_dilation(seen.any(axis=2), _BESIDE) & ~tall
    rest, owned = np.ones(len(points), bool), np.zeros(shape, bool)
    for box in (*people, *surfaces):
        rest[rest] = ~box.contains(points[rest], OF_FIND_M)
        window, centres = empty.plan.around(box, 2 * OF_FIND_M)
        owned[window] |= box.footprint_distance(centres) < 2 * OF_FIND_M
    from_wall = ndimage.distance_transform_edt(~echoes | ~empty.on(grid, tall & ~owned))
    from_wall = ndimage.map_coordinates(from_wall, grid.to_cells(points[:, :2]).T, order=0)
    rest &= from_wall * grid.resolution > WALL_M
    groups, _ = ndimage.label(occupied(rest), np.ones((3, 3, 3)))
    solid = (groups > 0) & (np.bincount(groups.ravel()) >= LEAST_VOXELS)[groups]
    for box in surfaces:
        window, centres = empty.plan.around(box, OF_FIND_M)
        _clear_over(solid[window], centres, box, surfaces)
    met = np.zeros(shape, bool)
    met[_columns(empty, grid.centres(echoes))] = True
    solid[met & low & ~owned, : int(SCAN_M / VOXEL_M)] = True
    loose = _loose(solid, met, met & ~low & ~owned)
    solid[loose] = False
    solid |= ndimage.binary_closing(solid, np.ones((1, 1, GAP_LAYERS), bool))
    solid[solid[..., int(SEEN_UP_TO_M / VOXEL_M) :].any(axis=2), int(SEEN_UP_TO_M / VOXEL_M) :] = (
        True
    )
    cleared = empty.on(grid, ndimage.binary_dilation(loose, _BESIDE) & (low | loose) & ~owned)
    grid = replace(grid, cells=np.where(cleared, np.int8(FREE), grid.cells))
    return Remainder(Voxels(solid, low, grid.origin), grid, rest & loose[index[:2]])


def with_earlier(voxels: Voxels, earlier: Voxels, points: Array) -> Voxels:
    """Return the fixtures, with those of an earlier tour where no point (n, 3) was seen again."""
    plan, seen = voxels.plan, np.zeros_like(voxels.measured)
    seen[_columns(voxels, points)] = True
    kept = ndimage.distance_transform_edt(~seen) * VOXEL_M > SEEN_AGAIN_M
    old = np.dstack([earlier.on(plan, layer) for layer in np.moveaxis(earlier.occupied, 2, 0)])
    return Voxels(
        np.where(kept[..., None], old, voxels.occupied),
        np.where(kept, earlier.on(plan, earlier.measured), voxels.measured),
        voxels.origin,
    )


def _columns(voxels: Voxels, points: Array) -> tuple[Array, ...]:
    """Return the row and the column that each point (n, 2 or 3) is in."""
    last = np.array(voxels.measured.shape) - 1
    return tuple(np.rint(voxels.plan.to_cells(points[:, :2])).astype(int).clip(0, last).T)


def _clear_over(solid: Array, centres: Array, box: Box, surfaces: list[Box]) -> None:
    """Take the things on a surface out of the columns around it, and close in a shelf.

    Of a shelf, little shows but its front edges. So its sides and its back are assumed. Of a wall
    cupboard only the doors show, and the rest of it is assumed too.
    """
    local = apply(box.pose.inverse().matrix(), np.insert(centres, 2, 0, axis=2))
    outside, x, y = box.footprint_distance(centres), local[..., 0], local[..., 1]
    first, last = (int(z / VOXEL_M) for z in (box.top, box.top + TALLEST_THING_M))
    roofs = [int(each.bottom / VOXEL_M) for each in surfaces if _is_over(each, box)]
    strips = np.floor(y / (2 * VOXEL_M))
    for layer in range(last + 1, min(roofs, default=LAYERS)):
        face, wide = solid[..., layer] & (outside < VOXEL_M), max(box.width / VOXEL_M / 4, 3)
        if len(np.unique(strips[face & (x > box.depth / 6)])) > wide:
            solid[outside < 0, layer], roofs = True, [*roofs, layer]
        elif len(np.unique(strips[face])) > wide and layer * VOXEL_M >= TALL_M:
            hidden = (strips[..., None] == strips[face]) & (x[..., None] < x[face])
            solid[hidden.any(axis=2) & (outside < 0), layer] = True
    if roofs and min(roofs) - first < SHELF_M / VOXEL_M:
        ends = (np.abs(y) > box.width / 2 - PANEL_M) | (x < PANEL_M / 2 - box.depth / 2)
        panels = (ends & (x < box.depth / 2)) | _uprights(solid, first, min(roofs))
        solid[outside < OF_FIND_M, first : min(roofs)] = panels[outside < OF_FIND_M, None]
    else:
        under = [each.top for each in surfaces if _is_over(box, each)]
        posts = _uprights(solid, int(max(under) / VOXEL_M), first) if under else False
        posts &= np.abs(y) > box.width / 2 - POST_M
        solid[(outside < OF_FIND_M) & ~solid[..., last + 1] & ~posts, first : last + 1] = False


def _is_over(upper: Box, lower: Box) -> bool:
    return bool(upper.bottom > lower.top and upper.footprint_distance(lower.centre) < 0)


def _uprights(solid: Array, floor: int, roof: int) -> Array:
    """Return the columns that are solid all the way between two boards, as no loose thing is."""
    return np.asarray(solid[..., floor + 2 : roof - 1].all(axis=2) & (roof - floor > 4))


def _loose(solid: Array, met: Array, walls: Array) -> Array:
    """Return a mask of the columns of what may move, or has moved on.

    That is a small thing, unless it is tall and at a wall. It is also anything that reached down
    to the scan and was not `met` by it in the end, as someone who walks behind the robot.
    """
    covered, loose = np.asarray(solid.any(axis=2)), np.zeros(met.shape, bool)
    for window, own, small in _groups(covered):
        layers = np.asarray(solid[window][own].any(axis=0))
        gone = layers[int(SCAN_M / VOXEL_M) // 2 : int(SCAN_M / VOXEL_M)].all()
        gone &= not met[window][own].any()
        loose[window] |= own & (gone or (small and not layers[int(TALL_M / VOXEL_M) :].any()))
    loose &= ~walls
    for window, own, small in _groups(covered | walls):
        loose[window] |= own & (small and covered[window][own].any())
    return loose


def _groups(columns: Array) -> Iterator[tuple[tuple[slice, ...], Array, bool]]:
    """Yield the window and the mask of each group of columns, and whether it is small."""
    labels, _ = ndimage.label(ndimage.binary_dilation(columns, _BESIDE), _BESIDE)
    for number, window in enumerate(ndimage.find_objects(labels), 1):
        own = labels[window] == number
        yield window, own, (max(own.shape) - 2) * VOXEL_M <= LOOSE_M
