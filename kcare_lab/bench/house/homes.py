"""The files of one home of the benchmark: its truth before and after a tour, and an empty site."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.grid import save_grid
from kcare_core.config.setup import Settings
from kcare_core.config.site import Site, load_site
from kcare_core.geometry import Array, Box, Pose2D, rotation_z
from kcare_lab.bench.house.flats import write_flat
from kcare_lab.bench.house.open_floor import (
    BLOCKED_M2,
    TRIES,
    blocks_way,
    choose_seat,
    clearances,
    seat_box,
    value_at,
    walkable_in,
)
from kcare_lab.bench.house.true_home import kind_of, true_grid, true_surfaces
from kcare_lab.bench.things.objects import BenchObject
from kcare_lab.bench.things.worlds import may_be_called
from kcare_sim.scene.placing import Layout
from kcare_sim.world.file import Thing
from kcare_sim.world.house import House, load_house

THINGS, PERSON, CLOTHES = 12, "user", "#2f8f55"
ODOMETRY_ERROR, SLIP_M, CEILING_M, BOARD_M = 0.02, 0.02, 2.5, 0.01
STANDING_M = 0.45
"""Things are left by a side with this much room."""
MOVED = (0.5, 0.5, 0.7)
"""The most that a chair is moved along x and y, and turned."""


class Spot(NamedTuple):
    """Where a thing stands: its place, the position of its middle, and its yaw in the map."""

    place: str
    position: Array
    yaw: float


@dataclass(frozen=True)
class Home:
    """A home whose files are written. The robot is given only `site`."""

    folder: Path
    house_file: Path
    seat: Pose2D
    spots: dict[str, list[Spot]]
    """For each thing, where it stands before it is moved, and after."""

    @property
    def house(self) -> House:
        return load_house(self.house_file)

    @property
    def site(self) -> Site:
        """What the robot knows of the home by now."""
        return load_site(str(self.folder / "site.yaml"))

    def settings(self, base: Settings, world: str, **more: Any) -> Settings:
        files = {"site": self.folder / "site.yaml", "sim_truth": self.folder / f"{world}.yaml"}
        return base.model_copy(update={key: str(file) for key, file in files.items()} | more)


def make_home(
    folder: Path, house_file: Path | None, pool: list[BenchObject], rng: np.random.Generator
) -> Home:
    """Write the worlds `before` and `after`. With no house, a flat is generated.

    After the tour, the chairs and the first third of the things have been moved.
    """
    file, seat = (house_file.resolve(), None) if house_file else write_flat(folder, rng)
    house = load_house(file)
    save_grid(grid := true_grid(house, {}), folder / "true-map.yaml")
    places = _places(house, rng)
    seat = seat or choose_seat(grid, [*places.values()], rng)
    true = {
        name: {"pose": [*box.pose], "size": [box.depth, box.width, BOARD_M]}
        | {"elevation": box.top - BOARD_M}
        for name, box in places.items()
    }
    people = {PERSON: {"pose": [*seat], "clothes": CLOTHES}}
    _save(folder / "true.yaml", map="true-map.yaml", places=true, people=people)
    (folder / "site.yaml").write_text(f"version: 1\npeople:\n  {PERSON}: {{}}\n")
    moved = _rearranged(house, seat, [*places.values()], rng)
    save_grid(true_grid(house, moved), folder / "moved-map.yaml")
    _save(folder / "moved.yaml", map="moved-map.yaml", places=true, people=people)
    things, spots = _things(house, moved, places, pool, rng)
    error = float(rng.choice([-ODOMETRY_ERROR, ODOMETRY_ERROR]))
    common = {"house": str(file), "ceiling": CEILING_M, "odometry_error": error, "slip": SLIP_M}
    for world, count, more in (
        ("before", 0, {"site": "true.yaml"}),
        (
            "after",
            len(things) // 3,
            {"site": "moved.yaml", "moved": {n: [*p] for n, p in moved.items()}},
        ),
    ):
        entries = {}
        for index, (name, entry) in enumerate(things.items()):
            at, (x, y, _), yaw = spots[name][index < count]
            x, y, yaw = places[at].pose.inverse().compose(Pose2D(x, y, yaw))
            entries[name] = entry | {"at": at, "position": [x, y], "yaw": yaw}
        _save(folder / f"{world}.yaml", **common, **more, things=entries)
    return Home(folder, file, seat, spots)


def _save(file: Path, **content: Any) -> None:
    file.write_text(json.dumps({"version": 1} | content, indent=1), "utf-8")


def _places(house: House, rng: np.random.Generator) -> dict[str, Box]:
    """Return the surfaces that someone can stand at, each facing one side where they can."""
    places = dict[str, Box]()
    for without in ([], ["chair"]):  # A side that has no chair before it is preferred.
        walkable = walkable_in(clearances(grid := true_grid(house, {}, without)))
        for surface in (each for each in true_surfaces(house) if each.name not in places):
            sides = [
                box
                for box in map(surface.box.turned, range(4))
                if value_at(grid, walkable, box.pose.compose(Pose2D(box.depth / 2 + STANDING_M)))
            ]
            if widths := [box.width for box in sides]:
                places[surface.name] = sides[
                    rng.choice(len(sides), p=np.divide(widths, sum(widths)))
                ]
    if not places:
        raise ConfigError(
            "the house has no table, desk, cabinet or shelf that someone can stand at"
        )
    return places


def _rearranged(
    house: House, seat: Pose2D, places: list[Box], rng: np.random.Generator
) -> dict[str, Pose2D]:
    """Return new poses for the chairs and the bags. None is put where someone must stand."""
    grid, moved = true_grid(house, {}, without=["chair"]), dict[str, Pose2D]()
    loose = [piece for piece in house.pieces if kind_of(piece) in ("chair", "bag")]
    boxes = {piece.name: piece.bounds.seen_from(piece.pose.inverse()) for piece in loose}
    stands = [seat.compose(Pose2D(1.1))]
    stands += [box.pose.compose(Pose2D(box.depth / 2 + STANDING_M)) for box in places]
    kept = seat_box(seat), *(Box(at, 2 * STANDING_M, 2 * STANDING_M, 0, 0) for at in stands)
    for piece in loose:
        others = [box for name, box in boxes.items() if name != piece.name]
        room = clearances(grid, kept[0], *others)
        walkable, free = walkable_in(room), clearances(grid, *kept, *others)
        for _ in range(TRIES // 5):
            pose = piece.pose.compose(Pose2D(*(rng.uniform(-1, 1, 3) * MOVED).tolist()))
            if kind_of(piece) == "bag":
                pose = Pose2D.at(rng.choice(grid.centres(walkable)), rng.uniform(0, math.pi))
            box = piece.bounds.seen_from(pose.inverse())
            if (
                free[grid.around(box, 0)[0]][box.footprint_distance(grid.around(box, 0)[1]) < 0.02]
                > 0
            ).all():
                now = clearances(grid, kept[0], *others, box)
                if not blocks_way(grid, walkable, now, BLOCKED_M2):
                    moved[piece.name], boxes[piece.name] = pose, box
                    break
    return moved


def _things(
    house: House,
    moved: dict[str, Pose2D],
    places: dict[str, Box],
    pool: list[BenchObject],
    rng: np.random.Generator,
) -> tuple[dict[str, Any], dict[str, list[Spot]]]:
    """Return the entries of things of different kinds, and two spots that each has to itself."""
    poses = [(p, pose) for p in house.pieces for pose in {p.pose, moved.get(p.name, p.pose)}]
    blocks = [block for piece, pose in poses for block in piece.blocks(pose)]
    layouts = {name: Layout(box, [], blocks, False, rng) for name, box in places.items()}
    things, spots = dict[str, Any](), dict[str, list[Spot]]()
    for each in (pool[index] for index in rng.permutation(len(pool))):
        alike = (may_be_called(each, n) or n.endswith(f" {each.category}") for n in things)
        if len(things) == THINGS or any(alike) or each.category in places:
            continue
        corners, found = each.mesh.at_rest(False).corners, list[Spot]()
        outline = np.vstack([corners @ rotation_z(yaw) for yaw in np.linspace(0, math.tau, 12)])
        across = 2 * np.hypot(*corners[:, :2].T).max()
        for at in rng.permutation([*places]).tolist():
            if len(found) == 2 or across >= min(places[at].depth, places[at].width):
                continue
            if pose := layouts[at].add("", Thing(mesh="any", yaw=0), outline):
                middle = np.array([*pose[:2], places[at].top + np.ptp(corners[:, 2]) / 2])
                found.append(Spot(at, middle, rng.uniform(-math.pi, math.pi)))
        if len(found) == 2:
            things[each.category], spots[each.category] = each.entry(False), found
    return things, spots
