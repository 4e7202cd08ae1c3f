"""Disturbing the scene's objects: pushing, hiding or carrying them."""

import asyncio
import math

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Outcome
from kcare_core.comms.simulated import Nudge
from kcare_core.geometry import Array, rotation_z
from kcare_core.model.shapes import yaw_quaternion
from kcare_core.text.names import choices, fold
from kcare_sim.scene.overrides import PARKED, PUSHER, PUSHER_SIZE, SCREEN
from kcare_sim.scene.parts import body_name
from kcare_sim.truth import Truth

STEP_S = 0.01
PUSH_M_S, CARRY_M_S = 0.15, 0.45
CLEAR_M, MAX_NUDGE_M = 0.003, 0.5
GREASY, SHUTTING_N = 0.005, 7.0
WAKING = 1e-9
"""A tiny change of speed that wakes a sleeping body, which a mocap body's touch does not."""
STIFFNESS_PER_S2, DAMPING_PER_S = 400.0, 40.0


class Disturber:
    """Moves or hides objects during a run. The robot's sensors see its pusher and its screen."""

    def __init__(self, truth: Truth) -> None:
        self._truth = truth
        self._carried: dict[int, Array] = {}
        self._pusher = asyncio.Lock()

    @property
    def carrying(self) -> bool:
        return bool(self._carried)

    async def nudge(self, request: Nudge) -> Outcome:
        """Push an object as a user asks. Raises Failure for a bad request or a busy pusher."""
        objects, metres = self._truth.things, math.hypot(request.x, request.y)
        if not (name := next((n for n in objects if fold(n) == fold(request.name)), None)):
            problem = f"unknown object '{request.name[:80]}'; valid choices: {choices(objects)}"
            raise Failure(Code.BAD_INPUT, problem)
        if not metres <= MAX_NUDGE_M:
            raise Failure(Code.BAD_INPUT, f"a nudge is of at most {MAX_NUDGE_M} m")
        if self._pusher.locked():
            raise Failure(Code.BUSY, "the pusher is in use")
        async with self._pusher:
            await self.push(name, math.atan2(request.y, request.x), metres)
        return Outcome(message=f"the {name} was pushed")

    async def push(self, name: str, heading: float, metres: float) -> None:
        """Push an object along `heading`, low down so that it slides and does not tip."""
        truth, way = self._truth, rotation_z(heading)[:, 0]
        behind = ((truth.position(name) - truth.corners(name)) @ way).max()
        behind += PUSHER_SIZE[0] / 2 + CLEAR_M
        start = truth.position(name) - behind * way
        start[2] = truth.bottom(name) + PUSHER_SIZE[2] / 2 + CLEAR_M
        dof = truth.model.body(body_name(name)).dofadr[0]
        for gone in np.arange(0, metres + CLEAR_M, PUSH_M_S * STEP_S):
            truth.data.qvel[dof] += WAKING
            self._stand(PUSHER, start + gone * way, heading)
            await asyncio.sleep(STEP_S)
        self._stand(PUSHER, np.array(PARKED), 0.0)

    async def hide(self, name: str, seconds: float) -> None:
        """Hide an object for a while under a box that collides with nothing."""
        self._stand(SCREEN, self._truth.position(name).copy(), 0.0)
        await asyncio.sleep(seconds)
        self._stand(SCREEN, np.array(PARKED), 0.0)

    async def carry(self, name: str, *stops: Array, rest_s: float = 0.0) -> None:
        """Carry an object by force through each of `stops`, resting `rest_s` at the middle one."""
        truth = self._truth
        body, start = truth.model.body(body_name(name)).id, truth.position(name).copy()
        for index, stop in enumerate(stops):
            steps = int(math.pi / 2 * math.dist(start, stop) / CARRY_M_S / STEP_S) + 20
            for share in np.sin(np.linspace(0, math.pi / 2, steps)) ** 2:
                self._carried[body] = start + share * (stop - start)
                await asyncio.sleep(STEP_S)
            start = stop
            await asyncio.sleep(rest_s * (index == (len(stops) - 1) // 2))
        await asyncio.sleep(20 * STEP_S)
        del self._carried[body]
        truth.data.xfrc_applied[body] = 0

    def set_down(self, name: str, x: float, y: float, height: float) -> None:
        """Put an object at a new spot. Use it only before a run, to make the site file wrong."""
        model, data = self._truth.model, self._truth.data
        joint = data.joint(model.body(body_name(name)).jntadr[0])
        above = self._truth.size(name)[2] / 2 + CLEAR_M / 3
        joint.qpos[:3], joint.qvel[:] = (x, y, height + above), WAKING

    async def shut(self, place: str) -> None:
        """Push a drawer or a door shut."""
        joint = self._truth.data.joint(body_name(place))
        while abs(joint.qpos[0]) > CLEAR_M:
            joint.qfrc_applied[0] = -math.copysign(SHUTTING_N, joint.qpos[0])
            await asyncio.sleep(STEP_S)
        joint.qfrc_applied[0] = 0

    async def grease(self, seconds: float) -> None:
        """Make the fingers too slippery to hold anything, for this long."""
        model = self._truth.model
        pads = [geom for geom, part in enumerate(self._truth.parts) if part.kind == "finger"]
        usual, model.geom_friction[pads, 0] = model.geom_friction[pads, 0], GREASY
        await asyncio.sleep(seconds)
        model.geom_friction[pads, 0] = usual

    def act(self) -> None:
        """Apply the forces that move the carried objects. Call it between physics steps."""
        model, data = self._truth.model, self._truth.data
        for body, wanted in self._carried.items():
            dof = model.body_dofadr[body]
            velocity, spin = data.qvel[dof : dof + 3], data.qvel[dof + 3 : dof + 6]
            pull = STIFFNESS_PER_S2 * (wanted - data.xpos[body]) - DAMPING_PER_S * velocity
            axes = data.xmat[body].reshape(3, 3)
            righting = (
                STIFFNESS_PER_S2 * np.cross(axes[:, 2], (0, 0, 1)) - DAMPING_PER_S * axes @ spin
            )
            data.xfrc_applied[body, :3] = model.body_mass[body] * (pull - model.opt.gravity)
            data.xfrc_applied[body, 3:] = model.body_inertia[body].min() * righting

    def _stand(self, name: str, position: Array, heading: float) -> None:
        data, mocap = self._truth.data, self._truth.model.body(body_name(name)).mocapid[0]
        data.mocap_pos[mocap], data.mocap_quat[mocap] = position, yaw_quaternion(heading)
