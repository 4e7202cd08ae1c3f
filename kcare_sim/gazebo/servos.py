"""The scene's motors, for an engine that has no mimic joints and no gearbox inertia."""

from collections.abc import Collection
from dataclasses import dataclass

import mujoco
import numpy as np

STABLE_DAMPING = 0.5
"""The most damping, as a share of mass over time step.

With more, a spring whose force is set at each step would ring.
"""


@dataclass(frozen=True)
class Servo:
    """A position controller that takes a joint to `offset + ratio * control`."""

    joint: int
    actuator: int
    rigid: bool
    """Whether it commands a speed, which Gazebo keeps up to `effort`. If not, it is a spring."""
    stiffness: float
    damping: float
    effort: float
    offset: float
    ratio: float
    share: float
    """The weight of this joint's position in what its motor's encoder reads."""


def servos_of(model: mujoco.MjModel, rigid: Collection[str]) -> list[Servo]:
    """Return a servo for each joint that a motor moves, including mimic joints.

    A motor is shared evenly among those of its joints that can touch something.
    """
    servos, coupled = [], model.eq_type == mujoco.mjtEq.mjEQ_JOINT
    for actuator, leader in enumerate(model.actuator_trnid[:, 0].tolist()):
        mimics = np.flatnonzero(coupled & (model.eq_obj2id == leader))
        moved = {leader: (0.0, 1.0)} | {
            int(model.eq_obj1id[e]): model.eq_data[e, :2] for e in mimics
        }
        solid = [j for j in moved if model.body_geomnum[model.jnt_bodyid[j]]] or [leader]
        for joint, (offset, ratio) in moved.items():
            stiffness, damping = -model.actuator_biasprm[actuator, 1:3] / len(solid) / ratio**2
            effort = model.actuator_forcerange[actuator, 1] / len(solid) / abs(ratio)
            if not (held := model.actuator(actuator).name in rigid or joint not in solid):
                mass = model.body_subtreemass[model.jnt_bodyid[joint]]
                damping = min(damping, STABLE_DAMPING * mass / model.opt.timestep)
            values = (stiffness, damping, effort, offset, ratio, (joint in solid) / len(solid))
            servos.append(Servo(joint, actuator, held, *map(float, values)))
    return servos
