"""A suction cup. Its joint is the pump's piston, which a seal stops as a load stops fingers."""

import math

import numpy as np

from kcare_sim.scene.robot import SUCTION
from kcare_sim.truth import Part, Truth

SEALING_RAD = math.radians(25)
"""The most that a surface may lean from square to the cup."""
SEALING_POINTS = 3
LEAST_PULL = 0.3
"""The share of the full vacuum under which a seal breaks."""
STOP_SLACK = 0.02
"""The tolerance on where a seal stops the piston, as a share of its stroke."""


class Suction:
    """Makes the cup seal on an object that covers it, and hold it while the pump pulls."""

    def __init__(self, truth: Truth) -> None:
        self._truth, gripper, model = truth, truth.robot.gripper, truth.model
        self._joint, self._pump = model.joint(gripper.joint), model.actuator(gripper.joint).id
        self._cup, self._tool = (
            model.actuator(SUCTION).id,
            truth.data.body(truth.robot.arm.tool_frame),
        )
        self._drawn, vented = self._joint.range.tolist()
        self._stall = self._drawn + gripper.sealed / gripper.max_width * (vented - self._drawn)
        self._slack = STOP_SLACK * (vented - self._drawn)

    def act(self) -> None:
        """Update the seal and the vacuum, between physics steps.

        A piston that is drawn already makes no vacuum.
        """
        truth = self._truth
        piston = truth.data.qpos[self._joint.qposadr[0]]
        sealed = self._covering() if piston > self._stall - self._slack else None
        self._joint.range[0] = self._stall if sealed else self._drawn
        pull = -truth.data.actuator_force[self._pump] / truth.robot.gripper.max_force
        sucking = sealed and piston < self._stall + self._slack and pull > LEAST_PULL
        truth.data.ctrl[self._cup] = min(pull, 1) if sucking else 0
        truth.sucked = sealed if sucking else None

    def _covering(self) -> str | None:
        truth, axis, touched = self._truth, self._tool.xmat[2::3], list[Part]()
        for geoms, frame in zip(truth.data.contact.geom, truth.data.contact.frame, strict=True):
            cup, other = sorted((truth.parts[geom] for geom in geoms), key=lambda part: part.kind)
            square = abs(np.dot(frame[:3], axis)) > math.cos(SEALING_RAD)
            if (cup.kind, other.kind) == ("finger", "object") and square:
                touched.append(other)
        covering = (part.name for part in touched if touched.count(part) >= SEALING_POINTS)
        return next((name for name in covering if not truth.things[name].thing.spills), None)
