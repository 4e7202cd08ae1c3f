"""What the gripper holds: where it is, what it weighs, and how it may be moved."""

import math
from dataclasses import replace

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.safety_reasons import CAUGHT, TOO_HEAVY
from kcare_core.comms.signals import Trajectory
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.hazards import is_corded
from kcare_core.model.kinematics import Kinematics
from kcare_core.model.load import Load
from kcare_core.motion.trajectory import stretched
from kcare_core.world.safety import SafetyView
from kcare_core.world.sensors import SensorState
from kcare_skills.body.gripper import Gripper
from kcare_skills.motion.ik import pitch_of, roll_of
from kcare_skills.motion.targets import Target

UPRIGHT_RAD = math.radians(15)
FRAGILE_SLOWNESS = 2.0
"""The factor on a motion's duration for a fragile load: half speed, a quarter acceleration."""
LOPSIDED_N_M = 0.12
"""The torque on the fingers, from a load's weight, above which it is moved as if fragile."""
UNMOVED_M, WEIGHINGS = 0.05, 5
LEAKED, LEAKED_SHARE = 3.0, 0.4
"""A load has leaked if it loses LEAKED force resolutions, and LEAKED_SHARE of its weight."""


class Payload:
    """The load in the gripper, if there is one."""

    def __init__(
        self, setup: Setup, world: SensorState, gripper: Gripper, safety: SafetyView
    ) -> None:
        self._site, self._robot, self._kinematics = setup.site, setup.robot, Kinematics(setup.robot)
        self._world, self._gripper, self._safety = world, gripper, safety
        self.load: Load | None = None
        self.lifted: tuple[Pose2D, Array] | None = None
        """Where the base and the load's underside were when it was picked up."""
        self._held_back = ""

    def _tool(self) -> Array:
        return self._kinematics.tool(self._world.joints(self._robot.arm.joints))

    @property
    def _is_where_lifted(self) -> bool:
        return bool(self.lifted and self.lifted[0].distance(self._world.pose()) < UNMOVED_M)

    def note_refusal(self, failure: Failure) -> None:
        """Hold the load back if the monitor found it caught or too heavy, where it was lifted."""
        if self._is_where_lifted:
            reasons = (reason for reason in (CAUGHT, TOO_HEAVY) if reason in failure.message)
            self._held_back = next(reasons, self._held_back)

    @property
    def held_back(self) -> str:
        """Why the load may only go back to where it was picked up, or "" if it is free."""
        self._held_back *= self.load is not None
        return self._held_back

    @property
    def overhang(self) -> float:
        """How far the load sticks out of the base's circle."""
        load = self.bounded
        return max(load.reach(self._tool()) - self._robot.base.radius, 0.0) if load else 0.0

    @property
    def bounded(self) -> Load | None:
        """The load with the monitor's bound on its size, for collision checks.

        A load that seemed to slip may have been caught again, and then only the monitor knows of
        it.
        """
        bound, gripper = self._safety.load_bound, self._gripper
        if self.load:
            return replace(self.load, bound=bound)
        return bound if gripper.gripping and not gripper.on_handle else None

    @property
    def lever_m(self) -> float:
        """How far the load's middle is from the tool, seen from above."""
        assert self.load
        return math.hypot(*(self._tool()[:2, :3] @ self.load.in_tool[:3, 3]))

    def lifting_force(self) -> float:
        """Return the upward force at the tool, in newtons, beyond what the arm's weight needs."""
        arm = self._robot.arm
        self._tool()
        # A strong joint, such as the lift, errs the most, and so counts the least.
        strengths = np.array([self._robot.limits[name].effort for name in arm.joints])
        rising = self._kinematics.jacobian(arm.tool_frame, arm.joints)[2] / strengths
        extra = self._world.efforts(arm.joints) - self._kinematics.gravity(arm.joints)
        return float(rising @ (extra / strengths) / (rising @ rising))

    @property
    def senses_force(self) -> bool:
        return math.isfinite(self.lifting_force())

    async def weigh(self) -> float:
        """Wait for the arm to settle, and return the median of a few lifting forces."""
        await self._world.until_rest()
        forces = []
        for _ in range(WEIGHINGS):
            await self._world.joint_states.fresh()
            forces.append(self.lifting_force())
        return float(np.median(forces))

    async def has_lost_weight(self) -> bool:
        """Weigh the load again, and return whether it has become much lighter."""
        load, least = self.load, LEAKED * self._robot.arm.force_resolution
        if not load or load.weight < least or load.weight - self.lifting_force() < least / 2:
            return False
        weight = await self.weigh()
        if lighter := load.weight - weight > max(least, LEAKED_SHARE * load.weight):
            self.load = replace(load, weight=max(weight, 0.0))
        return lighter

    def adapted(self, motion: Trajectory) -> Trajectory:
        """Return the motion, slowed for a load that is fragile, lopsided or perhaps plugged in.

        Raises Failure if it would tilt a load that must stay upright.
        """
        if not self.load:
            return motion
        item, up = self._site.item(self.load.name), self.load.in_tool[:3, 2]
        if item.upright or item.spills or self.load.hollow:
            rises = [self._kinematics.tool(joints)[2, :3] @ up for joints in motion.positions]
            tilts = np.arccos(np.minimum(rises, 1))
            if tilts.max() > max(UPRIGHT_RAD, tilts[0] + 1e-3):
                raise Failure(Code.UNSAFE, f"the {self.load.name} must stay upright")
        gently = item.fragile or self.load.weight * self.lever_m > LOPSIDED_N_M
        # The pull of a cable is lost in the efforts of a quick motion.
        gently |= is_corded(self._site, self.load.name) and self._is_where_lifted
        return stretched(motion, FRAGILE_SLOWNESS) if gently else motion

    def lowering(self, underside: Array, above_m: float) -> Target:
        """Return the target that lowers the middle of the load's underside onto a point."""
        assert self.load
        centre = underside + np.array([0, 0, self.load.size[2] / 2])
        held, roll = self.load.in_tool[:3, 3], roll_of(self._tool())
        return Target(
            centre, pitch_of(self._tool()), None, above_m, from_above=True, held=held, roll=roll
        )

    def box(self) -> Box:
        """Return the load's bounding box in the map frame."""
        assert self.load
        return self.load.box_at(self._world.pose().matrix() @ self._tool())
