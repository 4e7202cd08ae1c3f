"""Generated homes: a seeded two-room flat, its lidar map, and a robot with mounting errors."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from PIL import Image
from scipy.spatial.transform import Rotation

from kcare_core.config.grid import UNEXPLORED, Grid
from kcare_core.config.robot import RobotConfig
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import load_site
from kcare_core.geometry import Array, Pose2D, apply
from kcare_core.home.floor import Floor
from kcare_sim.scene.build import build_scene
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.scene.parts import SOLID, WALL
from kcare_sim.scene.ray_casting import cast

CELL_M, WALL_CELLS, BORDER_CELLS, DOOR_M = 0.05, 2, 6, 1.15
MOVED_M, MOUNT_M, MOUNT_RAD, ODOMETRY_ERROR = 0.1, 0.02, math.radians(2), 0.02
SQUARE_MM, BOARD_M = 100.0, 1.1
SCANS, BEAMS = 40, 720
PIECES = {
    "table": ("table", (0.7, 0.85), (1.0, 1.3), (0.7, 0.76), 0.15),
    "counter": ("solid", (0.55, 0.62), (1.1, 1.5), (0.85, 0.92), 0.03),
    "shelf": ("shelves", (0.38, 0.45), (0.9, 1.1), (0.8, 0.95), 0.03),
}
"""For each piece of furniture: its style, its depth, width and height ranges, and its wall gap."""
OBJECTS = ("cup", "coffee can", "apple", "towel", "blue bottle")


@dataclass(frozen=True)
class Home:
    """The folder of a generated home's files. The robot is given only `site` and `robot`."""

    folder: Path

    def file(self, name: str) -> Path:
        return self.folder / f"{name}.yaml"

    def settings(self, base: Settings, truth: str, **more: Any) -> Settings:
        """Return `base` with this home's site and robot, and the world file named `truth`."""
        files = {
            "site": self.file("site"),
            "robot": self.file("robot"),
            "sim_truth": self.file(truth),
        }
        return base.model_copy(update={key: str(file) for key, file in files.items()} | more)

    def save(self, name: str, content: dict[str, Any]) -> None:
        self.file(name).write_text(yaml.safe_dump(content, sort_keys=False))


def make_home(folder: Path, robot: RobotConfig, seed: list[int]) -> Home:
    """Write the worlds `before` and `after` the furniture is moved, and the robot's own files."""
    folder.mkdir(parents=True, exist_ok=True)
    home, rng = Home(folder), np.random.default_rng(seed)
    walls = _draw_walls(home, rng)
    slots = [walls[index] for index in rng.permutation(len(walls))]
    places, moved = {}, {}
    for name, (style, *ranges, gap) in PIECES.items():
        size = [round(float(rng.uniform(*each)), 3) for each in ranges]
        pose = slots.pop().compose(Pose2D(gap + size[0] / 2))
        # What stands against a wall can only be pushed along it, or away.
        way = rng.uniform(-1, 1) * (math.pi if gap > MOVED_M else math.pi / 2)
        pushed = pose.compose(Pose2D(MOVED_M * math.cos(way), MOVED_M * math.sin(way)))
        places[name] = {"pose": [*pose], "size": size, "style": style}
        moved[name] = places[name] | {"pose": [*pushed]}
    usual, objects = load_site("home"), {}
    for name, place in zip(
        OBJECTS, np.resize(rng.permutation([*places]), len(OBJECTS)), strict=True
    ):
        item = usual.objects[name].model_dump(mode="json", include={"appearance", "mass", "spills"})
        scale = float(rng.uniform(0.9, 1.05))
        item["appearance"]["size"] = [round(scale * side, 4) for side in item["appearance"]["size"]]
        objects[name] = item | {"at": str(place)}
    people = {"user": {"pose": [*slots.pop().compose(Pose2D(0.45))], "clothes": "#2f8f55"}}
    board = slots.pop().compose(Pose2D(0.002))
    site = {"version": 1, "map": "walls.yaml", "objects": objects, "people": people}
    home.save("as taught", site | {"places": places})
    home.save("as moved", site | {"places": moved})
    _build_robot(home, robot, rng)
    hidden = {"version": 1, "robot": "as built.yaml"}
    hidden["odometry_error"] = float(rng.choice([-ODOMETRY_ERROR, ODOMETRY_ERROR]))
    start = [*board.compose(Pose2D(1.55, 0, math.pi))]
    hung = {"pose": [*board], "height": BOARD_M, "square_mm": SQUARE_MM}
    home.save("before", hidden | {"site": "as taught.yaml", "start": start, "board": hung})
    home.save("after", hidden | {"site": "as moved.yaml"})
    _slam(home, rng)
    return home


def _draw_walls(home: Home, rng: np.random.Generator) -> list[Pose2D]:
    """Save the walls as a map, and return a spot on each outer wall that faces into its room."""
    first, second, deep = (
        round(rng.uniform(*ends) / CELL_M) for ends in [(3.7, 4.2)] * 2 + [(4.4, 4.8)]
    )
    door, width = round(rng.uniform(1.5, 1.9) / CELL_M), first + second + WALL_CELLS
    free = np.ones((deep, width), bool)
    free[:, first : first + WALL_CELLS] = False
    free[door : door + round(DOOR_M / CELL_M), first : first + WALL_CELLS] = True
    pixels = np.pad(np.pad(254 * free, WALL_CELLS), BORDER_CELLS, constant_values=UNEXPLORED)
    _save_map(home, "walls", pixels)
    xs, y = CELL_M * np.array([first / 2, width - second / 2]), CELL_M * deep
    spots = [Pose2D(0, y / 2, 0), Pose2D(CELL_M * width, y / 2, math.pi)]
    for x in xs.tolist():
        spots += [Pose2D(x, 0, math.pi / 2), Pose2D(x, y, -math.pi / 2)]
    return [spot.compose(Pose2D(0, float(rng.uniform(-0.2, 0.2)))) for spot in spots]


def _save_map(home: Home, name: str, pixels: Array, offset: float = 0.0) -> None:
    Image.fromarray(np.flipud(pixels).astype(np.uint8)).save(home.folder / f"{name}.png")
    corner = -CELL_M * (WALL_CELLS + BORDER_CELLS) + offset
    home.save(name, {"image": f"{name}.png", "resolution": CELL_M, "origin": [corner, corner, 0]})


def _build_robot(home: Home, robot: RobotConfig, rng: np.random.Generator) -> None:
    drawn = yaml.safe_load(robot.path.read_bytes()) | {"urdf": str(robot.path.parent / robot.urdf)}
    home.save("robot", drawn)
    for camera in drawn["cameras"].values():
        shift, axis = (each / np.linalg.norm(each) for each in rng.standard_normal((2, 3)))
        shift[2] = abs(shift[2])  # Do not shift the camera back into its housing.
        rpy = Rotation.from_rotvec(MOUNT_RAD * axis).as_euler("xyz")
        camera["measured"] = {"xyz": (MOUNT_M * shift).tolist(), "rpy": rpy.tolist()}
    home.save("as built", drawn)


def _slam(home: Home, rng: np.random.Generator) -> None:
    """Build a map from scans at known poses, on a grid that does not line up with the walls."""
    setup = Setup(Settings(site=str(home.file("as taught")), robot=str(home.file("robot"))))
    floor, offset = Floor(setup), float(rng.uniform(0, CELL_M))
    scene = build_scene(setup, SceneOverrides(Pose2D(-9, -9), exact=True))
    grid = Grid(floor.grid.cells, CELL_M, floor.grid.origin.compose(Pose2D(offset, offset)))
    height, (hits, passes) = (
        scene.data.body(setup.robot.lidar.frame).xpos[2],
        np.zeros((2, *grid.cells.shape)),
    )
    turns = np.linspace(0, math.tau, BEAMS, endpoint=False)
    for spot in rng.choice(floor.roomy(setup.robot.base.radius), SCANS):
        beams = apply(
            Pose2D(yaw=rng.uniform(0, 1)).matrix(),
            np.column_stack([np.cos(turns), np.sin(turns), 0 * turns]),
        )
        ranges = cast(scene.model, scene.data, np.append(spot, height), beams, (SOLID, WALL), 20)[0]
        ranges += rng.normal(0, 0.008, BEAMS)
        ways = (
            spot + np.linspace(0, 1, 300)[:, None, None] * (ranges - CELL_M)[:, None] * beams[:, :2]
        )
        passes[tuple(np.rint(grid.to_cells(ways)).astype(int).T)] += 1
        np.add.at(
            hits,
            tuple(np.rint(grid.to_cells(spot + ranges[:, None] * beams[:, :2])).astype(int).T),
            1,
        )
    pixels = np.where(hits > passes / 2, 0, np.where(passes > 0, 254, UNEXPLORED))
    _save_map(home, "slam", pixels, offset)
    home.save("site", {"version": 1, "map": "slam.yaml"})
