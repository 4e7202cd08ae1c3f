"""Additions to a scene that its site file does not describe, such as obstacles and people."""

from dataclasses import dataclass, field

import mujoco
import numpy as np

from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.model.shapes import yaw_quaternion
from kcare_sim.scene.figure import add_lying_figure, add_standing_figure
from kcare_sim.scene.house import add_textured_figure
from kcare_sim.scene.parts import UNSEEN, add_body, add_shape
from kcare_sim.scene.props import add_prop
from kcare_sim.world.figures import Figure
from kcare_sim.world.file import Board, World

FLOOR_COLOR, THING_COLOR = (0.8, 0.77, 0.72, 1), "#a39a8c"
FAR_M, INK = 50.0, 0.08
PUSHER, SCREEN, PARKED = "the pusher", "the screen", (0.0, 0.0, 10.0)
PUSHER_SIZE, SCREEN_SIZE = (0.01, 0.05, 0.02), (0.1, 0.1, 0.11)


@dataclass(frozen=True)
class SceneOverrides:
    """The ways in which a scene differs from its site file. Tests and benchmarks set them."""

    start: Pose2D | None = None
    """Where the robot stands, if the seed is not to choose."""
    things: dict[str, Box] = field(default_factory=dict)
    panes: dict[str, Box] = field(default_factory=dict)
    """Glass, which neither the lidar nor a camera sees."""
    standing: dict[str, Pose2D] = field(default_factory=dict)
    """People who can walk."""
    lying: dict[str, Pose2D] = field(default_factory=dict)
    """People on the floor. Each pose is that of the hips, with the feet ahead."""
    figures: dict[str, Figure] = field(default_factory=dict)
    """Textured people. Like the props, they are out of sight at first."""
    lean: tuple[float, float] = (0.0, 0.0)
    """How far seated people lean forwards and to their left, in radians."""
    props: tuple[str, ...] = ()
    """Names from `PROPS`. They are out of sight until `Truth.put` brings them in."""
    pit: Box | None = None
    """Where the floor is lower, down to this box's bottom."""
    board: Board | None = None
    exact: bool = False
    """Whether the furniture stands exactly where the site says."""
    world: World | None = None
    """A world to use in place of the one that the settings lead to."""


def add_overrides(spec: mujoco.MjSpec, overrides: SceneOverrides) -> None:
    """Add the floor, the overrides' obstacles, people and props, and a pusher and a screen.

    The pusher and the screen are out of sight until they are used.
    """
    _add_floor(spec, overrides.pit)
    for boxes, more in ((overrides.things, {}), (overrides.panes, {"group": UNSEEN})):
        for name, box in boxes.items():
            body = add_body(spec, name, box.pose, box.centre[2])
            add_shape(body, 2 * box.half_size, (0, 0, 0), THING_COLOR, "box", **more)
    for name, size in ((PUSHER, PUSHER_SIZE), (SCREEN, SCREEN_SIZE)):
        body = add_body(spec, name, Pose2D(), PARKED[2])
        body.mocap, solid = True, int(name == PUSHER)
        add_shape(body, size, (0, 0, 0), THING_COLOR, contype=solid, conaffinity=solid)
    for name, pose in overrides.standing.items():
        add_standing_figure(spec, name, pose)
    for name, pose in overrides.lying.items():
        add_lying_figure(spec, name, pose)
    for name, figure in overrides.figures.items():
        add_textured_figure(spec, name, figure)
    for name in overrides.props:
        add_prop(spec, name)


def add_board(spec: mujoco.MjSpec, board: Board) -> tuple[mujoco.MjsGeom, Array]:
    """Add the calibration board. Return its geom, and its picture with values from 0 to 1."""
    from kcare_core.model.charuco import PIXELS_PER_SQUARE, picture

    printed = picture()
    height, width = np.array(printed.shape) * board.square_mm / 1000 / PIXELS_PER_SQUARE
    body = add_body(spec, "the board", board.pose, board.height)
    sheet = add_shape(body, (0.002, width, height), (0, 0, 0), "#ffffff", contype=0, conaffinity=0)
    return sheet, INK + (1 - INK) * printed.astype(np.float32) / 255


def _add_floor(spec: mujoco.MjSpec, pit: Box | None) -> None:
    world, level = spec.worldbody, pit.bottom if pit else 0.0
    world.add_geom(
        type=mujoco.mjtGeom.mjGEOM_PLANE, pos=(0, 0, level), size=(0, 0, 1), rgba=FLOOR_COLOR
    )
    if not pit:
        return
    for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        half = (FAR_M if x else pit.depth / 2, FAR_M, -level / 2)
        slab = pit.pose.compose(Pose2D(x * (pit.depth / 2 + FAR_M), y * (pit.width / 2 + FAR_M)))
        world.add_geom(
            type=mujoco.mjtGeom.mjGEOM_BOX,
            pos=(slab.x, slab.y, level / 2),
            quat=yaw_quaternion(slab.yaw),
            size=half,
            rgba=FLOOR_COLOR,
        )
