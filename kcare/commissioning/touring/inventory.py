"""From all that a tour has seen to its finds, its fixtures and a map without movable things."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from kcare.commissioning.teaching.furniture import HANDLE_OUT_M, drawer_under
from kcare.commissioning.teaching.things import color_of
from kcare.commissioning.touring.fixtures import remainder
from kcare.commissioning.touring.naming import propose_name
from kcare.commissioning.touring.pieces import GAP_M, Piece, boxed, find_pieces
from kcare.commissioning.touring.rooms import find_rooms, room_name
from kcare.commissioning.touring.survey import HomeScan
from kcare_core.clustering import clusters
from kcare_core.codes import Failure
from kcare_core.config.finds import Extent, Find, FindKind
from kcare_core.config.grid import Grid
from kcare_core.config.site import SEATED_AHEAD, SEATED_SIZE
from kcare_core.config.voxels import Voxels
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.floor import Floor
from kcare_core.home.hazards import seat_style
from kcare_core.home.movables import TALLEST_M
from kcare_skills.perception.sitters import find_sitters
from vision_bridge.detectors.siglip.model import Siglip

CHAIR_M, SEAT_M, BACK_M = 0.7, 0.55, 0.3
"""A top within CHAIR_M and under SEAT_M, with a back of BACK_M, is a chair's and gets moved.

A back that is higher than any chair's is the wall behind a night stand.
"""
BIN_SIDE_M, BIN_HEIGHT_M, RIM_M, BIN_POINTS = (0.18, 0.5), (0.25, 0.75), 0.05, 200
GRASPABLE_M = 0.045
"""How far a drawer's handle stands out of its face at least."""


@dataclass(frozen=True)
class Inventory:
    finds: list[Find]
    voxels: Voxels
    grid: Grid


def take_inventory(scan: HomeScan, floor: Floor, model: Siglip | None) -> Inventory:
    """Return what is in a home. Without a model, names go by size alone. It is slow."""
    pieces = [each for each in find_pieces(scan.points, scan.level, floor) if not _is_chair(each)]
    sitters = [*find_sitters(scan.points, [each.top for each in pieces])]
    seats = [
        Box(hips.compose(Pose2D(SEATED_AHEAD)), *SEATED_SIZE[:2], 0.0, SEATED_SIZE[2])
        for hips, _ in sitters
    ]
    pieces = [each for each in pieces if not any(_is_lap(each.top, seat) for seat in seats)]
    names = [_level_of(e, pieces) or propose_name(e, scan.pictures, model) for e in pieces]
    people = [seat.grown(GAP_M, GAP_M) for seat in seats]
    rest = remainder(scan.points, floor.grid, people, [each.top for each in pieces])
    finds = [
        _find(name, "seat" if seat_style(name) else "surface", each.top, each.whole)
        for each, name in zip(pieces, names, strict=True)
    ]
    finds = [_with_drawer(each, scan.points) for each in finds]
    finds += [_find("bin", "bin", box, box) for box in _bins(scan.points[rest.loose])]
    for (hips, chest), seat in zip(sitters, seats, strict=True):
        person = _find("person", "person", replace(seat, pose=hips), seat)
        finds.append(person.model_copy(update={"clothes": color_of(scan.colors[chest])}))
    furniture = [(name, each.whole) for each, name in zip(pieces, names, strict=True)]
    low = rest.voxels.on(rest.grid, rest.voxels.measured)
    for corners in find_rooms(rest.grid, low, [*seats, *(box for _, box in furniture)]):
        box = boxed(np.insert(corners, 2, 0, axis=1), 0.0, 1.0)
        room = _find(room_name(corners, furniture), "room", box, box)
        finds.append(
            room.model_copy(update={"corners": tuple(map(tuple, corners.round(2).tolist()))})
        )
    counts = Counter[str]()
    for index, find in enumerate(finds):
        counts[find.name] += 1
        number = f" {counts[find.name]}" * (counts[find.name] > 1)
        finds[index] = find.model_copy(update={"name": find.name + number})
    return Inventory(finds, rest.voxels, rest.grid)


def _find(name: str, kind: FindKind, top: Box, whole: Box) -> Find:
    return Find(name=name, kind=kind, top=Extent.of(top), whole=Extent.of(whole))


def _with_drawer(find: Find, points: Array) -> Find:
    """Return a surface's find with its drawer, if a handle that the gripper can take shows."""
    if find.kind != "surface" or (top := find.top.box).bottom:
        return find
    try:
        near = points[top.footprint_distance(points) < HANDLE_OUT_M[1]]
        case, handle = drawer_under(top, near, GRASPABLE_M)
    except Failure:
        return find
    handle = {key: round(float(metres), 3) for key, metres in handle.items()}
    return find.model_copy(update={"whole": Extent.of(case), "handle": handle})


def _level_of(piece: Piece, pieces: list[Piece]) -> str:
    """Return the name of one of a shelf's levels, or nothing if the piece is no such level."""
    levels = sorted(each.top.top for each in pieces if each.top.pose == piece.top.pose)
    words = {levels[0]: "lower", levels[-1]: "upper"}
    return f"{words.get(piece.top.top, 'middle')} shelf" * (len(levels) > 1)


def _is_chair(piece: Piece) -> bool:
    top, whole = piece.top, piece.whole
    backed = top.top + BACK_M < whole.top < TALLEST_M
    return max(top.depth, top.width) < CHAIR_M and top.top < SEAT_M and backed


def _is_lap(top: Box, seat: Box) -> bool:
    return bool(seat.footprint_distance(top.centre) < 0 and max(top.depth, top.width) < seat.depth)


def _bins(points: Array) -> list[Box]:
    """Return the boxes of the things that are of a bin's size, and open at the top."""
    bins = []
    for own in (points[group] for group in clusters(points, GAP_M, BIN_POINTS)):
        box = boxed(own, 0.0, float(np.quantile(own[:, 2], 0.99)))
        rim = own[own[:, 2] > box.top - RIM_M]
        spokes = (rim[:, :2] - box.centre[:2]) @ (1, 1j)
        around = len(np.unique(np.floor(np.angle(spokes) / (np.pi / 4)))) >= 7
        hollow = np.abs(spokes).min() > min(box.depth, box.width) / 4
        sized = (
            BIN_SIDE_M[0] < min(box.depth, box.width) and max(box.depth, box.width) < BIN_SIDE_M[1]
        )
        bins += [box] * bool(
            around and hollow and sized and BIN_HEIGHT_M[0] < box.top < BIN_HEIGHT_M[1]
        )
    return bins
