"""Building a policy's observations, decoding its actions, and checking its card for both."""

from collections.abc import Iterator, Mapping
from typing import Any

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from kcare_core.config.robot import RobotConfig
from kcare_core.finding import Finding, judged
from kcare_core.geometry import Array, transform
from kcare_core.model.kinematics import Kinematics
from kcare_core.remote.policy_io import Mismatch, inputs_of, key_of
from kcare_core.text.names import choices
from kcare_skills.policies.card import PER_SI, Card, Commanded

LENGTHS, TURNS = ("m", "mm"), ("rad", "deg")
UNITS = {
    "wrist_depth": LENGTHS,
    "head_depth": LENGTHS,
    "tool_position": LENGTHS,
    "tool_height": LENGTHS,
    "target_size": LENGTHS,
    "gripper_width": (*LENGTHS, "share"),
    "axis_angle(tool_quaternion)": TURNS,
}
"""The units that a source can be given in. Any other source but a joint has `none`."""
FRAMED = ("tool_position", "tool_quaternion")
JOINT = "joint:"


def placeholder_sources(robot: RobotConfig) -> dict[str, Array]:
    """Return a placeholder array of the right shape and type for every observation source."""
    sizes = {"tool_position": 3, "tool_height": 1, "gripper_width": 1}
    sizes |= {"target_color": 3, "target_size": 3} | {JOINT + name: 1 for name in robot.joints}
    sources: dict[str, Array] = {name: np.zeros(size, np.float32) for name, size in sizes.items()}
    sources["tool_quaternion"] = np.array([0, 0, 0, 1], np.float32)
    for name, camera in robot.cameras:
        sources[f"{name}_image"] = np.zeros((camera.height, camera.width, 3), np.uint8)
        sources[f"{name}_depth"] = np.zeros((camera.height, camera.width), np.float32)
        sources[f"{name}_intrinsics"] = np.ones(4, np.float32)
        sources[f"{name}_mount"] = np.eye(4, dtype=np.float32)
    return sources


def cameras_of(card: Card) -> list[str]:
    """Return the cameras that a policy needs. The wrist's is always first, and sets the pace."""
    sources = [source for each in card.inputs.values() for source in each.source]
    return ["wrist", *["head"] * any(source.startswith("head_") for source in sources)]


def per_si(unit: str, robot: RobotConfig) -> float:
    """Return how many of a unit make one metre or one radian."""
    return 1 / robot.gripper.max_width if unit == "share" else PER_SI.get(unit, 1.0)


def observation_of(
    card: Card, sources: Mapping[str, Array], prompt: str, robot: RobotConfig
) -> dict[str, Any]:
    """Return the observation that a card asks for, in its units. Raises Mismatch."""
    inputs: dict[str, Any] = inputs_of(card.inputs, sources)
    for name, declared in card.inputs.items():
        factors = [per_si(unit, robot) for unit in declared.units]
        if any(factor != 1 for factor in factors):
            each = np.repeat(factors, widths(declared.source, sources)) if factors[1:] else factors
            inputs[name] = (inputs[name] * each).astype(declared.dtype)
    return inputs | {"prompt": prompt}


def widths(names: tuple[str, ...], sources: Mapping[str, Array]) -> list[int]:
    """Return how many numbers each named source adds to an input."""
    return [len(sources[name]) if name == key_of(name) else 3 for name in names]


def closing(declared: Commanded, chunk: Array) -> Array:
    """Return, for each action of a chunk, whether it closes the gripper."""
    return (chunk[:, -1] - declared.open) / (declared.closed - declared.open) > 0.5


def tool_steps(declared: Commanded, chunk: Array) -> Array:
    """Return a translation in metres and a rotation vector for each action, as (n, 6)."""
    steps = chunk[:, :-1] * declared.scale / np.repeat([PER_SI[u] for u in declared.units], 3)
    return steps / declared.rate_hz if declared.representation == "tool_velocity" else steps


def tool_poses(declared: Commanded, steps: Array, start: Array) -> list[Array]:
    """Return the tool's (4, 4) pose after each step, beginning at `start`."""
    poses = [start]
    for shift, turn in zip(
        steps[:, :3], Rotation.from_rotvec(steps[:, 3:]).as_matrix(), strict=True
    ):
        last = poses[-1]
        if declared.frame == "tool":
            poses.append(last @ transform(shift, turn))
        else:
            poses.append(transform(last[:3, 3] + shift, turn @ last[:3, :3]))
    return poses[1:]


def joint_way(
    declared: Commanded, chunk: Array, start: Array, names: tuple[str, ...], lift: int | None
) -> Array:
    """Return the arm's joints after each action. Those not on the card stay as at `start`."""
    columns = [names.index(name) for name in declared.joints]
    values = chunk[:, :-1] * declared.scale / [PER_SI[declared.units[c != lift]] for c in columns]
    way = np.tile(start, (len(chunk), 1))
    if declared.representation == "joint_velocity":
        values = start[columns] + np.cumsum(values, axis=0) / declared.rate_hz
    way[:, columns] = values
    return way


def preflight(card: Card, robot: RobotConfig) -> list[Finding]:
    """Check a card's inputs and actions against this robot, without running the policy."""
    return [*_inputs(card, robot), *(_actions(card.actions, robot) if card.actions else ())]


def _inputs(card: Card, robot: RobotConfig) -> Iterator[Finding]:
    sources, model = placeholder_sources(robot), Kinematics(robot).model
    slides = [n for n in robot.joints if model.joint(n).type[0] == mujoco.mjtJoint.mjJNT_SLIDE]
    units = UNITS | {JOINT + n: LENGTHS if n in slides else TURNS for n in robot.joints}
    for name, declared in card.inputs.items():
        try:
            inputs_of({name: declared}, sources)
        except Mismatch as mismatch:
            yield mismatch.finding
            continue
        valid = [units.get(source, ("none",)) for source in declared.source]
        given = declared.units or ("none",) * len(valid)
        fits = len(given) == len(valid) and all(u in v for u, v in zip(given, valid, strict=True))
        wanted = choices(" or ".join(each) for each in valid)
        yield judged(fits, "observation", f"{name}.units", wanted, choices(given), "correct them")
        if any(key_of(source) in FRAMED for source in declared.source):
            found = declared.frame or "none"
            yield judged(found == "base", "observation", f"{name}.frame", "base", found, "state it")


def _actions(declared: Commanded, robot: RobotConfig) -> Iterator[Finding]:
    def check(good: bool, field: str, expected: object, found: object) -> Finding:
        return judged(good, "action", f"actions.{field}", str(expected), str(found), "correct it")

    joints, arm = declared.joints, robot.arm.joints
    if declared.of_tool:
        yield check(bool(declared.frame), "frame", "tool or base", declared.frame or "none")
    else:
        known = 0 < len(joints) == len({*joints} & {*arm})
        yield check(known, "joints", f"some of {choices(arm)}", choices(joints))
    size = 6 if declared.of_tool else len(joints)
    yield check(declared.size == size + 1, "size", size + 1, declared.size)
    scales = len(declared.scale)
    yield check(scales in (1, size), "scale", f"1 or {size} numbers", scales)
    yield check(declared.open != declared.closed, "closed", "unlike `open`", declared.closed)
