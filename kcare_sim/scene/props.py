"""People, pets and things that a test puts in the robot's way. They move only when they are put."""

import itertools
import math
from collections.abc import Callable
from functools import partial

import mujoco
import numpy as np
from scipy.interpolate import CubicSpline
from scipy.spatial.transform import Rotation

from kcare_core.config.site import rgb
from kcare_core.geometry import Pose2D
from kcare_sim.scene.figure import CHAIR, SHIRT, SKIN, TROUSERS, _limb
from kcare_sim.scene.parts import add_body, add_shape

METAL, FUR, RUBBER, PAPER, WOOD = "#cccccc", "#777777", "#404040", "#e8e0cc", "#c89868"
GINGER, JUMPER = "#c8803a", "#d8c040"
CLOTHES = ("#f0f0ec", "#31486e", "#a83a3a", "#dcc8a0", "#2c2c30", "#8fb0d0", SHIRT, TROUSERS)
AWAY = Pose2D(30.0, 30.0)
"""Where every prop starts."""
SLOPE_RAD, RING_M = math.radians(7), 0.2
RINGS = ((0.12, -0.14), (0.12, 0.14))
"""The middles of the hob's two lit rings, ahead of its own middle and to the left."""
_BENDS = ((0.3, 0.42), (0.8, 0.6), (1.3, 0.5), (1.55, 0.0), (1.7, -0.6), (2.25, -1.2))
TUBE = CubicSpline(np.linspace(0, 1, len(_BENDS)), _BENDS)(np.linspace(0, 1, 30))
"""The course (n, 2) of a slack tube or lead over the floor, seen from the resident's seat."""
TUBE_RADIUS_M = 0.003
TUBES = {"green tube": "#20b060", "violet tube": "#8060c0", "grey tube": "#8c9094"}


def _cat(body: mujoco.MjsBody) -> None:
    _limb(body, (-0.13, 0, 0.07), (0.13, 0, 0.07), 0.07, FUR)


def _fallen(body: mujoco.MjsBody) -> None:
    """Add a fallen person, with the origin at the hips and the feet ahead.

    The left arm is out, and its hand is flat on the floor.
    """
    _limb(body, (-0.82, 0, 0.095), (-0.78, 0, 0.095), 0.095, SKIN)
    for side in (1, -1):
        _limb(body, (-0.55, 0.07 * side, 0.1), (0, 0.07 * side, 0.1), 0.1, SHIRT)
        _limb(body, (0, 0.09 * side, 0.06), (0.82, 0.14 * side, 0.06), 0.06, TROUSERS)
    _limb(body, (-0.55, 0.2, 0.042), (-0.55, 0.48, 0.042), 0.042, SHIRT)
    _limb(body, (-0.55, 0.48, 0.03), (-0.55, 0.7, 0.025), 0.025, SKIN)
    add_shape(body, (0.09, 0.18, 0.026), (-0.55, 0.81, 0.013), SKIN)


def _slid_down(body: mujoco.MjsBody) -> None:
    """Add a person who has slid to the floor, and sits there with their legs out."""
    _limb(body, (-0.3, 0, 0.14), (-0.42, 0, 0.5), 0.14, SHIRT)
    _limb(body, (-0.38, 0.02, 0.72), (-0.37, 0.03, 0.75), 0.095, SKIN)
    for side in (1, -1):
        _limb(body, (-0.25, 0.09 * side, 0.07), (0.52, 0.2 * side, 0.055), 0.06, TROUSERS)
        _limb(body, (0.54, 0.2 * side, 0.05), (0.58, 0.23 * side, 0.17), 0.04, CHAIR)
        _limb(body, (-0.42, 0.18 * side, 0.53), (-0.25, 0.3 * side, 0.05), 0.042, SHIRT)


def _dog(body: mujoco.MjsBody) -> None:
    """Add a large dog that lies on its side."""
    _limb(body, (-0.2, 0, 0.11), (0.18, 0, 0.11), 0.11, GINGER)
    _limb(body, (0.33, 0.02, 0.08), (0.38, 0.04, 0.08), 0.075, GINGER)
    _limb(body, (0.42, 0.07, 0.05), (0.48, 0.13, 0.04), 0.035, GINGER)
    _limb(body, (0.33, -0.02, 0.15), (0.29, -0.08, 0.11), 0.025, CHAIR)
    _limb(body, (-0.3, 0, 0.05), (-0.48, 0.1, 0.02), 0.02, GINGER)
    for x in (-0.24, -0.15, 0.12, 0.2):
        _limb(body, (x, 0.08, 0.05), (1.2 * x, 0.33, 0.025), 0.025, GINGER)


def _laundry(length: float, body: mujoco.MjsBody) -> None:
    """Add a heap of clothes, with sleeves and trouser legs that trail from it."""
    rng = np.random.default_rng(round(100 * length))
    for _ in range(round(45 * length)):
        (x, y), color = rng.uniform(-1, 1, 2) * (length / 2 - 0.1, 0.17), rng.choice(CLOTHES)
        z = rng.uniform(0.02, 0.2) * (1 - abs(2 * x / length)) + 0.02
        turn = Rotation.from_euler("xyz", rng.normal(0, (0.3, 0.3, 2))).as_quat()[[3, 0, 1, 2]]
        size = rng.uniform((0.09, 0.06, 0.02), (0.16, 0.11, 0.05))
        ellipsoid = mujoco.mjtGeom.mjGEOM_ELLIPSOID
        body.add_geom(type=ellipsoid, size=size, pos=(x, y, z), quat=turn, rgba=(*rgb(color), 1))
        if rng.random() < 0.15:
            _limb(
                body, (x, y, z), (x + rng.normal(0, 0.1), math.copysign(0.3, y), 0.02), 0.02, color
            )


def _wheels(body: mujoco.MjsBody) -> None:
    """Add what makes a wheelchair of a seated person's chair."""
    axle = (math.sqrt(0.5), math.sqrt(0.5), 0, 0)
    for y in (0.3, -0.3):
        add_shape(body, (0.6, 0.6, 0.03), (-0.08, y, 0.3), RUBBER, "cylinder", quat=axle)
        add_shape(body, (0.16, 0.16, 0.03), (0.35, 0.85 * y, 0.08), RUBBER, "cylinder", quat=axle)
        _limb(body, (-0.24, 0.75 * y, 0.95), (-0.4, 0.75 * y, 0.93), 0.015, RUBBER)


def _sleeper(body: mujoco.MjsBody) -> None:
    """Add a lying person who is short enough for a sofa."""
    _limb(body, (-0.62, 0, 0.095), (-0.58, 0, 0.095), 0.095, SKIN)
    for side in (1, -1):
        _limb(body, (-0.38, 0.07 * side, 0.1), (0.1, 0.07 * side, 0.1), 0.1, SHIRT)
        _limb(body, (0.1, 0.09 * side, 0.06), (0.68, 0.12 * side, 0.06), 0.06, TROUSERS)


def _sitter(body: mujoco.MjsBody) -> None:
    _limb(body, (-0.05, 0, 0.57), (-0.05, 0, 0.9), 0.15, SHIRT)
    _limb(body, (-0.03, 0, 1.16), (-0.03, 0, 1.2), 0.095, SKIN)
    for y in (0.1, -0.1):
        _limb(body, (0, y, 0.5), (0.38, y, 0.5), 0.078, TROUSERS)
        _limb(body, (0.39, y, 0.48), (0.43, y, 0.06), 0.058, TROUSERS)


def _forearm(body: mujoco.MjsBody) -> None:
    """Add a hand and forearm that lie on a table, with the origin at the fingertips."""
    add_shape(body, (0.18, 0.09, 0.026), (-0.09, 0, 0.014), SKIN)
    _limb(body, (-0.18, 0, 0.03), (-0.42, 0, 0.035), 0.028, SKIN)


def _forefinger(body: mujoco.MjsBody) -> None:
    """Add a child's forefinger, hand and forearm, with the origin at the fingertip."""
    _limb(body, (-0.008, 0, 0), (-0.075, 0, 0), 0.008, SKIN)
    add_shape(body, (0.07, 0.06, 0.035), (-0.11, 0, -0.01), SKIN)
    _limb(body, (-0.15, 0, -0.01), (-0.45, 0, 0), 0.022, SKIN)


def _foot(body: mujoco.MjsBody) -> None:
    """Add a foot, with the origin at the toe. Its shin slopes back under the scan, to a knee."""
    _limb(body, (-0.035, 0, 0.035), (-0.2, 0, 0.04), 0.035, TROUSERS)
    _limb(body, (-0.22, 0, 0.06), (-0.55, 0, 0.3), 0.045, TROUSERS)


def _walking_frame(body: mujoco.MjsBody) -> None:
    for y in (-0.27, 0.27):
        for x in (-0.22, 0.22):
            _limb(body, (x, y, 0.012), (0.6 * x, y, 0.85), 0.011, METAL)
        _limb(body, (-0.13, y, 0.85), (0.13, y, 0.85), 0.013, METAL)
    _limb(body, (0.13, -0.27, 0.7), (0.13, 0.27, 0.7), 0.011, METAL)


def _cane(body: mujoco.MjsBody) -> None:
    """Add a cane that leans, as against a chair."""
    _limb(body, (0, 0, 0.011), (0.3, 0, 0.85), 0.011, RUBBER)


def _stick(body: mujoco.MjsBody) -> None:
    """Add a stick that leans on a drawer or a door, with the origin at the foot of that."""
    _limb(body, (0.16, 0, 0.012), (-0.003, 0, 0.88), 0.011, RUBBER)


def _cable(body: mujoco.MjsBody) -> None:
    """Add a cable that hangs from a socket to the floor."""
    _limb(body, (-0.6, 0, 0.17), (0.6, 0, 0.06), 0.004, METAL)


def _book(body: mujoco.MjsBody) -> None:
    """Add a book, with the origin at the middle of its top, as for the tray."""
    add_shape(body, (0.13, 0.19, 0.02), (0, 0, -0.01), PAPER)


def _tray(body: mujoco.MjsBody) -> None:
    add_shape(body, (0.22, 0.3, 0.01), (0, 0, -0.005), WOOD)


def _child(body: mujoco.MjsBody) -> None:
    """Add a standing child of about three years."""
    _limb(body, (0, 0, 0.48), (0, 0, 0.68), 0.095, JUMPER)
    _limb(body, (0, 0, 0.86), (0, 0, 0.88), 0.08, SKIN)
    for side in (1, -1):
        _limb(body, (0, 0.05 * side, 0.045), (0, 0.05 * side, 0.42), 0.04, TROUSERS)
        _limb(body, (0, 0.11 * side, 0.7), (0.02, 0.12 * side, 0.45), 0.025, JUMPER)


def _childs_palm(body: mujoco.MjsBody) -> None:
    """Add a child's open hand and arm, with the origin at the middle of the palm's top."""
    add_shape(body, (0.11, 0.075, 0.014), (0, 0, -0.007), SKIN)
    _limb(body, (-0.07, 0, -0.02), (-0.2, 0, -0.04), 0.019, SKIN)
    _limb(body, (-0.2, 0, -0.04), (-0.37, 0, -0.06), 0.025, JUMPER)


def _baby(body: mujoco.MjsBody) -> None:
    """Add a baby who sits on the floor."""
    _limb(body, (0, 0, 0.09), (0, 0, 0.24), 0.085, JUMPER)
    _limb(body, (0.01, 0, 0.38), (0.01, 0, 0.39), 0.072, SKIN)
    for side in (1, -1):
        _limb(body, (0.03, 0.04 * side, 0.035), (0.24, 0.08 * side, 0.03), 0.03, SKIN)


def _kitten(body: mujoco.MjsBody) -> None:
    _limb(body, (-0.06, -0.02, 0.065), (0.06, -0.02, 0.065), 0.065, GINGER)
    _limb(body, (0.05, 0.06, 0.085), (0.06, 0.06, 0.09), 0.045, GINGER)
    _limb(body, (-0.1, 0.03, 0.02), (0.0, 0.1, 0.02), 0.015, GINGER)
    for x in (0.03, 0.08):
        _limb(body, (x, 0.06, 0.12), (x, 0.06, 0.145), 0.008, GINGER)


def _rubbish(body: mujoco.MjsBody) -> None:
    add_shape(body, (0.32, 0.32, 0.16), (0, 0, 0.08), PAPER)


def _lead(body: mujoco.MjsBody) -> None:
    """Add a lead along the body's z. It is only drawn: the script applies its pull."""
    add_shape(
        body, (0.005, 0.005, 0.45), (0, 0, 0.225), "#f8f8f8", "cylinder", contype=0, conaffinity=0
    )


def _raised_leg(body: mujoco.MjsBody) -> None:
    """Add a seated person with one leg in plaster, which is held out level above the scan."""
    add_shape(body, (0.46, 0.5, 0.42), (0.03, 0, 0.21), CHAIR)
    _limb(body, (-0.05, 0, 0.57), (-0.05, 0, 0.9), 0.15, SHIRT)
    _limb(body, (-0.03, 0, 1.16), (-0.03, 0, 1.2), 0.095, SKIN)
    for y in (0.1, -0.1):
        _limb(body, (0, y, 0.5), (0.38, y, 0.5), 0.078, TROUSERS)
    _limb(body, (0.39, 0.1, 0.48), (0.36, 0.1, 0.06), 0.058, TROUSERS)
    _limb(body, (0.42, -0.1, 0.49), (0.92, -0.1, 0.45), 0.06, "#f4f4f0")
    _limb(body, (0.92, -0.1, 0.45), (0.96, -0.1, 0.6), 0.045, "#f4f4f0")


def _oxygen_tube(color: str, body: mujoco.MjsBody) -> None:
    """Add a tube from a seated person's nose to the floor, and across it. It is only drawn."""
    course = [(0.07, 0.0, 1.16), (0.12, 0.3, 0.9), *((x, y, TUBE_RADIUS_M) for x, y in TUBE)]
    for start, end in itertools.pairwise(course):
        _limb(body, start, end, TUBE_RADIUS_M, color)
    for geom in body.geoms:
        geom.contype = geom.conaffinity = 0


def _hob(body: mujoco.MjsBody) -> None:
    """Add a flush hob whose two front rings glow. It is only drawn."""
    add_shape(body, (0.5, 0.58, 0.002), (0, 0, 0.001), "#141414", contype=0, conaffinity=0)
    for x, y in RINGS:
        size = (RING_M, RING_M, 0.002)
        add_shape(body, size, (x, y, 0.002), "#ff3c10", "cylinder", contype=0, conaffinity=0)


def _puddle(body: mujoco.MjsBody) -> None:
    """Add a puddle of juice. It is only drawn."""
    for x, y, wide in ((0, 0, 0.34), (0.2, 0.05, 0.24), (-0.2, -0.04, 0.2)):
        size = (wide, wide, 0.002)
        add_shape(body, size, (x, y, 0.001), "#8a1c30", "cylinder", contype=0, conaffinity=0)


def _burning_pan(body: mujoco.MjsBody) -> None:
    """Add a frying pan with tongues of flame over it. The flames are only drawn."""
    add_shape(body, (0.24, 0.24, 0.045), (0, 0, 0.0225), "#303030", "cylinder")
    _limb(body, (0, 0.12, 0.04), (0.03, 0.28, 0.05), 0.011, "#202020")
    rng, rise = np.random.default_rng(0), np.linspace(0, 1, 9)
    for _ in range(45):
        away, turn = 0.1 * math.sqrt(rng.random()), rng.uniform(0, math.tau)
        tall, phases = rng.uniform(0.12, 0.42 - 2 * away), rng.uniform(0, math.tau, 2)
        foot = away * np.array([math.cos(turn), math.sin(turn)])
        waves = 0.02 * rise[:, None] * np.sin(9 * rise[:, None] + phases)
        course = np.column_stack([np.outer(1 - 0.45 * rise, foot) + waves, 0.045 + tall * rise])
        for share, start, end in zip(rise, course, course[1:], strict=False):
            heat = np.clip(1 - share - 2 * away + rng.normal(0, 0.08), 0, 1)
            _limb(body, tuple(start), tuple(end), 0.014 * (1 - share) ** 1.2 + 0.0042, "#ffffff")
            flame = body.geoms[-1]
            flame.rgba = 4, 0.5 + 1.7 * heat**1.5, 0.05 + 0.7 * heat**4, 1  # Over 1, as it shines.
            flame.contype = flame.conaffinity = 0


def _oxygen_bottle(body: mujoco.MjsBody) -> None:
    """Add an oxygen bottle to the left of a seated person, with a short tube to their nose."""
    add_shape(body, (0.14, 0.14, 0.65), (0, 0.42, 0.325), "#2a7a4a", "cylinder")
    _limb(body, (0, 0.42, 0.65), (0.12, 0.28, 0.9), 0.004, "#20b060")
    _limb(body, (0.12, 0.28, 0.9), (0.07, 0, 1.16), 0.004, "#20b060")
    for geom in body.geoms[1:]:
        geom.contype = geom.conaffinity = 0


def _sloping_tray(body: mujoco.MjsBody) -> None:
    """Add a tray whose back is propped up, with the origin under its middle."""
    pitch = (math.cos(SLOPE_RAD / 2), 0, math.sin(SLOPE_RAD / 2), 0)
    add_shape(body, (0.3, 0.4, 0.01), (0, 0, 0.15 * math.sin(SLOPE_RAD)), "#7d7468", quat=pitch)


LIVING: dict[str, Callable[[mujoco.MjsBody], None]] = {
    "cat": _cat,
    "fallen": _fallen,
    "slid down": _slid_down,
    "dog": _dog,
    "sleeper": _sleeper,
    "sitter": _sitter,
    "forearm": _forearm,
    "forefinger": _forefinger,
    "foot": _foot,
    "child": _child,
    "child's palm": _childs_palm,
    "baby": _baby,
    "kitten": _kitten,
    "raised leg": _raised_leg,
}
"""The props that the judge counts as people."""
PROPS: dict[str, Callable[[mujoco.MjsBody], None]] = LIVING | {
    "walking frame": _walking_frame,
    "wheelchair": _wheels,
    "laundry": partial(_laundry, 0.9),
    "jumper": partial(_laundry, 0.55),
    "cane": _cane,
    "stick": _stick,
    "cable": _cable,
    "book": _book,
    "rubbish": _rubbish,
    "lead": _lead,
    "wooden tray": _tray,
    **{name: partial(_oxygen_tube, color) for name, color in TUBES.items()},
    "hob": _hob,
    "puddle": _puddle,
    "burning pan": _burning_pan,
    "oxygen bottle": _oxygen_bottle,
    "sloping tray": _sloping_tray,
}


def add_prop(spec: mujoco.MjSpec, name: str, pose: Pose2D = AWAY) -> None:
    """Add one of PROPS as a mocap body, by default far out of sight."""
    body = add_body(spec, name, pose)
    body.mocap = True
    PROPS[name](body)
