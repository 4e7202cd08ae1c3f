"""People's bodies. The origin is on the floor under the hips, and x is ahead."""

import mujoco
import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from kcare_core.config.site import rgb
from kcare_core.geometry import Pose2D
from kcare_core.home.seating import Seated
from kcare_sim.scene.furniture import LINEN
from kcare_sim.scene.parts import add_body, add_servo, add_shape, body_name

SKIN, HAIR, TROUSERS, CHAIR = "#d8b094", "#c9c9c9", "#555a63", "#8a7663"
SHIRT = "#9b7f6b"
WAIST = (-0.05, 0.0, 0.57)
PALM_SIZE = (0.15, 0.13, 0.016)
HANDS = {"left": (0.25, 0.2, 0.635), "right": (0.25, -0.2, 0.635)}
"""Where the top of each palm rests."""
HAND_STIFFNESS_N_M = 3000
DIGITS = {"thumb": 1, "fingers": -1}
"""The two parts of a hand that close on a thing from its sides, and the side that each is on."""
DIGIT_SIZE, DIGIT_REST = (0.08, 0.014, 0.022), (0.115, 0.03, -0.013)
_PERSON_BIT = 2
"""The collision bit by which a person's parts collide with everything but one another."""


def hand_name(person: str, hand: str) -> str:
    """Return the name of a hand's body.

    Its joints add `/x`, `/y`, `/z` and each of DIGITS to it.
    """
    return body_name(f"{person}/{hand}")


def add_figure(
    spec: mujoco.MjSpec, name: str, sitter: Seated, clothes: str, lean: tuple[float, float]
) -> None:
    """Add a seated person with two hands that can move, and their chair or their pillows.

    The trunk leans from the waist by `lean`: forwards and to the left, in radians.
    """
    turn = Rotation.from_rotvec((-lean[1], lean[0], 0))

    def leant(point: ArrayLike) -> tuple[float, float, float]:
        x, y, z = turn.apply(np.subtract(point, WAIST)) + WAIST
        return x, y, z

    chair = add_body(spec, f"{name}/chair", sitter.seat, sitter.raised_m)
    if sitter.mattress_m:
        add_shape(chair, (0.2, 0.6, 0.55), (-0.3, 0, 0.7), LINEN)
    else:
        add_shape(chair, (0.48, 0.52, 0.42), (0.04, 0, 0.21), CHAIR)
        add_shape(chair, (0.07, 0.52, 0.98), (-0.235, 0, 0.49), CHAIR)
    body = add_body(spec, name, sitter.seat, sitter.raised_m)
    _limb(body, WAIST, leant((-0.05, 0, 0.9)), 0.15, clothes)
    _limb(body, leant((-0.05, -0.17, 0.96)), leant((-0.05, 0.17, 0.96)), 0.07, clothes)
    _limb(body, leant((-0.03, 0, 1.16)), leant((-0.03, 0, 1.2)), 0.095, SKIN)
    _limb(body, leant((-0.05, 0, 1.2)), leant((-0.05, 0, 1.215)), 0.098, HAIR)
    for (hand, rest), side in zip(HANDS.items(), (1, -1), strict=True):
        y = 0.1 * side
        _limb(body, (0, y, 0.5), (0.38, y, 0.5), 0.078, TROUSERS)
        if sitter.mattress_m:
            _limb(body, (0.39, y, 0.48), (0.8, y, 0.47), 0.058, TROUSERS)
            _limb(body, (0.84, y, 0.47), (0.87, y, 0.6), 0.044, SKIN)
        else:
            _limb(body, (0.39, y, 0.48), (0.43, y, 0.09), 0.058, TROUSERS)
            _limb(body, (0.42, y, 0.045), (0.55, y, 0.045), 0.044, CHAIR)
        shoulder = body.add_site(name=f"{hand_name(name, hand)}/shoulder", group=5)
        shoulder.pos = leant((-0.05, 0.2 * side, 0.95))
        elbow = _add_hand(spec, body, hand_name(name, hand), rest, side, clothes)
        # The upper arm is only drawn.
        sleeve = spec.add_tendon(width=0.042, rgba=(*rgb(clothes), 1))
        sleeve.wrap_site(shoulder.name)
        sleeve.wrap_site(elbow.name)
    for part in (body, *body.find_all(mujoco.mjtObj.mjOBJ_BODY)):
        for geom in part.geoms:
            geom.contype, geom.conaffinity = _PERSON_BIT, 1


def add_standing_figure(spec: mujoco.MjSpec, name: str, pose: Pose2D) -> None:
    """Add a standing person as a mocap body, so that they can walk."""
    body = add_body(spec, name, pose)
    body.mocap = True
    _limb(body, (0, 0, 0.98), (0, 0, 1.3), 0.14, SHIRT)
    _limb(body, (0, 0, 1.56), (0, 0, 1.6), 0.095, SKIN)
    for side in (1, -1):
        _limb(body, (0, 0.09 * side, 0.1), (0, 0.09 * side, 0.88), 0.06, TROUSERS)
        _limb(body, (-0.02, 0.09 * side, 0.045), (0.13, 0.09 * side, 0.045), 0.04, CHAIR)
        _limb(body, (0, 0.17 * side, 1.36), (0.02, 0.21 * side, 0.82), 0.042, SHIRT)


def add_lying_figure(spec: mujoco.MjSpec, name: str, pose: Pose2D) -> None:
    """Add a person who lies on the floor, with their feet ahead."""
    body = add_body(spec, name, pose)
    _limb(body, (-0.82, 0, 0.095), (-0.78, 0, 0.095), 0.095, SKIN)
    for side in (1, -1):
        _limb(body, (-0.55, 0.07 * side, 0.1), (0, 0.07 * side, 0.1), 0.1, SHIRT)
        _limb(body, (0, 0.09 * side, 0.06), (0.82, 0.14 * side, 0.06), 0.06, TROUSERS)
        _limb(body, (-0.55, 0.2 * side, 0.042), (-0.05, 0.3 * side, 0.042), 0.042, SHIRT)


def _add_hand(
    spec: mujoco.MjSpec,
    body: mujoco.MjsBody,
    name: str,
    rest: tuple[float, float, float],
    side: int,
    clothes: str,
) -> mujoco.MjsSite:
    hand = body.add_body(name=name, pos=rest, gravcomp=1)
    for axis, direction in zip("xyz", ((1, 0, 0), (0, 1, 0), (0, 0, 1)), strict=True):
        hand.add_joint(name=f"{name}/{axis}", type=mujoco.mjtJoint.mjJNT_SLIDE, axis=direction)
        add_servo(spec, f"{name}/{axis}", kp=HAND_STIFFNESS_N_M, kv=150, effort=60)
    palm = add_shape(hand, PALM_SIZE, (0, 0, -PALM_SIZE[2] / 2), SKIN)
    palm.friction = (1.0, 0.01, 0.01)
    for digit, way in DIGITS.items():
        x, y, z = DIGIT_REST
        part = hand.add_body(name=f"{name}/{digit}", pos=(x, way * y, z), gravcomp=1)
        slide = mujoco.mjtJoint.mjJNT_SLIDE
        part.add_joint(name=f"{name}/{digit}", type=slide, axis=(0, way, 0), armature=0.3)
        add_servo(spec, f"{name}/{digit}", kp=HAND_STIFFNESS_N_M, kv=60, effort=25)
        pad = add_shape(part, DIGIT_SIZE, (0, 0, 0), SKIN, condim=4, priority=1, solref=(0.004, 1))
        pad.friction, pad.solimp[:2] = (1.0, 0.02, 0.01), (0.99, 0.999)
    elbow = (-0.27, 0.06 * side, 0.0)
    _limb(hand, (-0.095, 0, -0.02), elbow, 0.028, clothes)
    return hand.add_site(name=f"{name}/elbow", pos=elbow, group=5)


def _limb(
    body: mujoco.MjsBody,
    start: tuple[float, float, float],
    end: tuple[float, float, float],
    radius: float,
    color: str,
) -> None:
    capsule = mujoco.mjtGeom.mjGEOM_CAPSULE
    body.add_geom(type=capsule, fromto=(*start, *end), size=(radius, 0, 0), rgba=(*rgb(color), 1))
