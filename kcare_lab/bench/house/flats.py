"""A seeded generator of cramped flats of 50 m², which it writes as houses in MJCF."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import mujoco
import numpy as np
from PIL import Image
from scipy import ndimage

from kcare_core.config.site import SEATED_AHEAD, SEATED_SIZE, rgb
from kcare_core.geometry import Box, Pose2D
from kcare_core.model.shapes import geom_arguments, yaw_quaternion
from kcare_lab.bench.house.furniture import LINEN, MAKERS, WOODS, Part, Parts, extent
from kcare_sim.world.catalogue import wood

AREA_M2, WALL_M, HEIGHT_M, LINTEL_M = 50.0, 0.1, 2.5, 2.03
DOORS_M = (0.75, 0.9)
"""One doorway of each flat is the narrowest, and the other is up to the widest."""
THRESHOLD_M = (0.12, DOORS_M[0], 0.018)
PASSAGE_M, CELL_M = 0.85, 0.05
"""A passage this wide leads to the front of every piece, as someone with a walking frame needs."""
TRIES, RESIDENT = 60, "resident"
ROOMS = (
    ("Sofa", "DiningTable", RESIDENT, "Shelf", "TVStand", "Lamp"),
    ("Bed", "Wardrobe", "Desk|Chest"),
    ("Counter", "Fridge", "Trash"),
)
"""What stands along the walls of the living room, the bedroom and the kitchen."""
Group = list[tuple[str, Pose2D, Parts]]
"""Pieces that stand together, in the frame of a spot on a wall that faces into the room."""


@dataclass
class _Room:
    box: Box
    doors: list[Pose2D]
    taken: list[Box] = field(default_factory=list)
    fronts: list[Pose2D] = field(default_factory=list)


def write_flat(folder: Path, rng: np.random.Generator) -> tuple[Path, Pose2D]:
    """Write a flat into a folder. Return its file, and a free place for the resident's seat."""
    while True:
        rooms, walls = _plan(rng)
        groups = [_furnish(room, kinds, rng) for room, kinds in zip(rooms, ROOMS, strict=True)]
        if all(groups):
            break
    spec, pieces = mujoco.MjSpec(), [piece for group in groups for piece in group]
    pieces += [("Bag", Pose2D(-0.5, y), MAKERS["Bag"](rng)) for y in (0.0, 0.5)]  # Left outside.
    sill = [Part(THRESHOLD_M, 0, 0, 0, WOODS[3])]
    pieces += [("Threshold", door, sill) for door in rooms[0].doors]
    Image.fromarray(wood()).save(folder / "wood.png")
    spec.modelfiledir = str(folder)
    spec.add_texture(name="wood", type=mujoco.mjtTexture.mjTEXTURE_2D, file="wood.png")
    for color in WOODS:
        material = spec.add_material(name=color, rgba=(*rgb(color), 1))
        material.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = "wood"
    for number, (kind, pose, parts) in enumerate([("Walls", Pose2D(), walls), *pieces]):
        if kind != RESIDENT:
            _add_piece(spec, f"{kind}_{number}", pose, parts)
    (file := folder / "house.xml").write_text(spec.to_xml())
    seat = next(pose for kind, pose, _ in pieces if kind == RESIDENT)
    return file, seat.compose(Pose2D(-SEATED_AHEAD))


def _add_piece(spec: mujoco.MjSpec, name: str, pose: Pose2D, parts: Parts) -> None:
    body = spec.worldbody.add_body(name=name, pos=(*pose[:2], 0), quat=yaw_quaternion(pose.yaw))
    for part in parts:
        body.add_geom(
            **geom_arguments("cylinder" if part.round else "box", part.size),
            pos=(part.x, part.y, part.bottom + part.size[2] / 2),
            **(
                {"material": part.color} if part.color in WOODS else {"rgba": (*rgb(part.color), 1)}
            ),
        )


def _plan(rng: np.random.Generator) -> tuple[list[_Room], Parts]:
    """Return a living room with a bedroom and a kitchen beside it, and their walls."""
    deep, side = rng.uniform(5.6, 6.4), rng.choice([-1, 1])
    wide = AREA_M2 / deep
    x, y = wide * rng.uniform(0.58, 0.62), deep * rng.uniform(0.56, 0.62)
    widths = rng.permutation([DOORS_M[0], rng.uniform(*DOORS_M)])
    middles = np.array([y - rng.uniform(0.65, 1.2), y + rng.uniform(0.75, 1.1)])
    ends = [-WALL_M, *np.column_stack([middles - widths / 2, middles + widths / 2]).ravel(), deep]

    def spans(x0: float, x1: float, y0: float, y1: float, bottom: float = 0.0) -> Box:
        return Box(Pose2D((x0 + x1) / 2, side * (y0 + y1) / 2), x1 - x0, y1 - y0, bottom, HEIGHT_M)

    walls = [
        *spans(0, wide, 0, deep).grown(WALL_M).sides(WALL_M),
        *(spans(x, x + WALL_M, ends[n], ends[n + 1], LINTEL_M * (n % 2)) for n in range(5)),
        spans(x + WALL_M, wide, y, y + WALL_M),
    ]
    doors = [Pose2D(x + WALL_M / 2, side * at) for at in middles.tolist()]
    rooms = [
        _Room(spans(0, x, 0, deep), [door.compose(Pose2D(yaw=math.pi)) for door in doors]),
        _Room(spans(x + WALL_M, wide, 0, y), doors[:1]),
        _Room(spans(x + WALL_M, wide, y + WALL_M, deep), doors[1:]),
    ]
    return rooms, [
        Part((w.depth, w.width, w.top - w.bottom), *w.pose[:2], w.bottom, LINEN) for w in walls
    ]


def _furnish(room: _Room, kinds: tuple[str, ...], rng: np.random.Generator) -> Group:
    """Return the pieces of a room, in the map, or none if they do not all fit."""
    placed: Group = []
    for kind in kinds:
        group = _group(str(rng.choice(kind.split("|"))), rng)
        for spot in _spots(room.box, rng):
            pieces = [(name, spot.compose(pose), parts) for name, pose, parts in group]
            solid = [(name, Box(at, *extent(p), 0, 0)) for name, at, p in pieces if name != "Rug"]
            fronts = [
                box.pose.compose(Pose2D(box.depth / 2 + PASSAGE_M / 2 + 0.1))
                for name, box in solid
                if name not in ("Chair", "Sofa", "Bed", "Lamp", "Trash", "Desk", "SideTable")
            ]
            if _fits(room, boxes := [box for _, box in solid], fronts):
                room.taken += boxes
                room.fronts += fronts
                placed += pieces
                break
        else:
            return []
    return placed


def _group(kind: str, rng: np.random.Generator) -> Group:
    parts = [Part(SEATED_SIZE, 0, 0, 0, LINEN)] if kind == RESIDENT else MAKERS[kind](rng)
    (depth, width), side, gap = extent(parts), rng.choice([-1, 1]), rng.uniform(0.02, 0.08)
    gap += 0.6 * (kind == "DiningTable")
    group, front = [(kind, Pose2D(gap + depth / 2), parts)], gap + depth

    def add(other: str, x: float, y: float = 0.0, yaw: float = 0.0) -> None:
        group.append((other, Pose2D(x, y, yaw), MAKERS[other](rng)))

    if kind == "Sofa":
        add("CoffeeTable", front + rng.uniform(0.6, 0.7), rng.uniform(-0.1, 0.1))
        add("Rug", front + 0.7)
    elif kind == "Bed":
        add("NightStand", 0.27, side * (width / 2 + rng.uniform(0.3, 0.45)))
    elif kind == RESIDENT:
        add("SideTable", 0.5, side * 0.68)
    elif kind == "Desk":
        add("Chair", front + rng.uniform(0, 0.15), side * 0.2, math.pi + rng.uniform(-0.2, 0.2))
    elif kind == "DiningTable":
        add("Chair", gap - rng.uniform(0, 0.15), 0, rng.uniform(-0.2, 0.2))
        for way in (-1, 1):
            aside = way * (width / 2 + rng.uniform(0.03, 0.15))
            add("Chair", gap + depth / 2, aside, -way * math.pi / 2 + rng.uniform(-0.2, 0.2))
    return group


def _spots(room: Box, rng: np.random.Generator) -> Iterator[Pose2D]:
    for turn in rng.integers(4, size=TRIES).tolist():
        across, along = room.half_size[[turn % 2, 1 - turn % 2]].tolist()
        facing = room.pose.compose(Pose2D(yaw=turn * math.pi / 2))
        yield facing.compose(Pose2D(-across, rng.uniform(-along, along)))


def _fits(room: _Room, boxes: list[Box], fronts: list[Pose2D]) -> bool:
    """Return whether more pieces have room, and leave a passage to every door and every front."""
    low, half = room.box.centre[:2] - room.box.half_size[:2], room.box.half_size[:2]
    shape = np.ceil(2 * half / CELL_M).astype(int) + 8
    cells = low + CELL_M * (np.moveaxis(np.indices(tuple(shape)), 0, -1) - 4)
    old = np.min(
        [-room.box.footprint_distance(cells), *(b.footprint_distance(cells) for b in room.taken)], 0
    )
    new = np.min([box.footprint_distance(cells) for box in boxes], axis=0)
    if (np.maximum(old, new) < CELL_M / 5).any():
        return False
    regions, _ = ndimage.label(np.minimum(old, new) > PASSAGE_M / 2)
    inside = [door.compose(Pose2D(ahead)) for door in room.doors for ahead in (0.55, 0.75)]
    wanted = np.rint((np.array([*inside, *room.fronts, *fronts])[:, :2] - low) / CELL_M) + 4
    found = ndimage.map_coordinates(regions, wanted.T, order=0)
    return bool(found[0] and (found == found[0]).all())
