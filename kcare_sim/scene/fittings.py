"""Furniture with a part that moves: a drawer, a cabinet's door and a rocker switch."""

from dataclasses import replace

import mujoco
import numpy as np

from kcare_core.geometry import Box, Pose2D
from kcare_core.home.articulation import BOARD_M, Articulation
from kcare_sim.scene.parts import add_body, add_shape, body_name

GAP_M = 0.004
BAR_M, BAR_LENGTH_M, POST_M = 0.02, 0.09, 0.012
HANDLE_STIFFNESS_N_M = 1500
"""A handle's stiffness. It stands for the play of runners and hinges, and a panel's flex."""
ROCKER_M, ROCKER_SHARE, ROCKER_RAD = 0.012, 0.8, 0.14
METAL = "#6f7276"
_SLIDE, _HINGE = mujoco.mjtJoint.mjJNT_SLIDE, mujoco.mjtJoint.mjJNT_HINGE


def add_closable(spec: mujoco.MjSpec, name: str, front: Articulation, color: str) -> None:
    """Add a drawer or a cabinet with its handle. Its joint has the name of its body."""
    body = add_body(spec, name, front.case.pose)
    front = replace(front, case=replace(front.case, pose=Pose2D()))
    moving = body.add_body()
    joint = moving.add_joint(name=body_name(name), range=sorted((0, front.travel)))
    fixed, moved = (_cabinet if front.hinge else _chest)(front, joint)
    for part, boxes in ((body, fixed), (moving, moved)):
        for box in boxes:
            add_shape(part, 2 * box.half_size, box.centre.tolist(), color, density=400)
    _add_handle(moving, front)


def add_switch(spec: mujoco.MjSpec, name: str, box: Box, color: str) -> None:
    """Add a rocker switch. It is on with its top pressed in, when its joint is negative."""
    body, size = add_body(spec, name, box.pose, box.centre[2]), 2 * box.half_size
    add_shape(body, (box.depth - 2 * ROCKER_M, *size[1:]), (-ROCKER_M, 0, 0), color)
    rocker = body.add_body(pos=((box.depth - ROCKER_M) / 2, 0, 0), euler=(0, ROCKER_RAD, 0))
    rocker.add_joint(
        name=body_name(name),
        type=_HINGE,
        axis=(0, 1, 0),
        ref=ROCKER_RAD,
        range=(-ROCKER_RAD, ROCKER_RAD),
        damping=0.01,
    )
    add_shape(rocker, (ROCKER_M, *ROCKER_SHARE * size[1:]), (0, 0, 0), color)
    # A weight above the pivot makes it snap to either side, as the spring of a real one does.
    rocker.explicitinertial, rocker.mass, rocker.ipos = True, 0.5, (0, 0, 0.03)
    rocker.inertia = (1e-4,) * 3


def _chest(front: Articulation, joint: mujoco.MjsJoint) -> tuple[list[Box], list[Box]]:
    joint.type, joint.axis, joint.damping[0], joint.frictionloss = _SLIDE, (1, 0, 0), 20, 3
    case, under = front.case, front.floor - BOARD_M / 2
    hollow = replace(front, hinge=Pose2D(), floor=under - GAP_M).shell()
    depth, width = case.depth - BOARD_M - GAP_M, case.width - 2 * (BOARD_M + GAP_M)
    tub = Box(Pose2D((case.depth - depth) / 2), depth, width, under, case.top - BOARD_M - GAP_M)
    thick = BOARD_M / 2
    return hollow, [replace(tub.grown(-thick), top=front.floor), *tub.sides(thick)]


def _cabinet(front: Articulation, joint: mujoco.MjsJoint) -> tuple[list[Box], list[Box]]:
    assert front.hinge
    joint.type, joint.axis, joint.pos = _HINGE, (0, 0, 1), (*front.hinge[:2], 0)
    joint.damping[0], joint.frictionloss = 1, 0.5
    back, case = BOARD_M + GAP_M, front.case
    set_back = replace(case, pose=Pose2D(-back / 2), depth=case.depth - back)
    return replace(front, case=set_back).shell(), [front.panel(0).grown(0, BOARD_M, BOARD_M)]


def _add_handle(moving: mujoco.MjsBody, front: Articulation) -> None:
    """Add a handle, which is an upright bar on two posts."""
    handle = moving.add_body(pos=(*front.handle[:2], front.height), gravcomp=1)
    for axis in np.eye(3):
        joint = handle.add_joint(type=_SLIDE, axis=axis, armature=0.3)
        joint.stiffness[0], joint.damping[0] = HANDLE_STIFFNESS_N_M, 40
    add_shape(handle, (BAR_M, BAR_M, BAR_LENGTH_M), (0, 0, 0), METAL, "cylinder")
    out = front.handle.x - front.case.depth / 2
    for side in (-1, 1):
        middle = (-out / 2, 0, side * (BAR_LENGTH_M - POST_M) / 2)
        add_shape(handle, (out, POST_M, POST_M), middle, METAL, contype=0, conaffinity=0)
