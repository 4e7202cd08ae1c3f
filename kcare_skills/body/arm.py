"""Control of the arm and its lift."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import Bus
from kcare_core.comms.percepts import Grasp
from kcare_core.comms.signals import Trajectory
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Box, Pose2D, apply, rotation_z, transform
from kcare_core.model.kinematics import Kinematics
from kcare_core.model.load import Load
from kcare_core.motion.pacing import Pacer
from kcare_core.tasks import race, until
from kcare_core.world.sensors import SensorState
from kcare_skills.body.gripper import Gripper
from kcare_skills.body.head import Head
from kcare_skills.body.payload import Payload
from kcare_skills.body.wheels import Wheels
from kcare_skills.motion.arm_planner import BACK_OFF_M, ArmPlanner
from kcare_skills.motion.arm_space import HEADROOM_M
from kcare_skills.motion.ik import ROLLED_RAD, STEEP_RAD, Solver, pitch_of
from kcare_skills.motion.moveit_client import MoveItClient
from kcare_skills.motion.steering import chained
from kcare_skills.motion.streamer import Streamer
from kcare_skills.motion.targets import Leg, Reach, Surroundings, Target
from kcare_skills.motion.timing import time_path

REACH_PLANNING_S, SLIDE_PLANNING_S, TIMING_S = 0.25, 0.08, 0.02
SOLVING_S = 0.002
CLOSE_SPEED_M_S = 0.12
"""The tool's speed on a final approach."""
LIFT_SPEED_M_S = 0.08
"""The tool's speed as it lifts a load, low so as not to knock over a neighbour that it catches."""
TIGHT_M, TIGHT_SPEED_M_S = 0.008, 0.02
"""Less room than TIGHT_M beside an object slows the approach to TIGHT_SPEED_M_S.

A finger may land on the object, and must then stop gently.
"""
FOLDED_RAD, FOLDED_RISE_M = 0.03, 0.125
HEAD_TURNS = 0.3 * np.array([(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (2, 0), (-2, 0)])
ARRIVED_M = 0.01
LET_GO_M = 0.025
"""The margin around a released object, so that open fingers do not pass on both sides of it."""
SETTLE_S = 0.06
OFF_WALL_M = (0.04, 0.08)
COMFORTABLE_SPAN = 0.58
"""The share of its span at which the arm has the most freedom."""
FLOOR_SPAN, LOW_M = 0.42, (0.1, 0.35)
"""That share for a target on the floor, and the heights between which it grows to the usual."""
LEVEL_TOOL_M = 0.25
"""How much further out the tool is when it points ahead and not down."""


def closing_speed(grasp: Grasp) -> float:
    """Return the speed, in m/s, at which the open fingers may come down around an object."""
    tight = grasp.opening - grasp.width < 2 * TIGHT_M
    return TIGHT_SPEED_M_S if tight else CLOSE_SPEED_M_S


class Arm:
    """Plans and runs the motions of the arm and its lift, among the obstacles last set."""

    def __init__(
        self,
        bus: Bus,
        setup: Setup,
        world: SensorState,
        streamer: Streamer,
        gripper: Gripper,
        wheels: Wheels,
        head: Head,
        payload: Payload,
    ) -> None:
        self._bus, self._setup, self._robot, self._world = bus, setup, setup.robot, world
        self._streamer, self._gripper, self._wheels = streamer, gripper, wheels
        self._head, self._payload = head, payload
        self._kinematics = Kinematics(setup.robot)
        self._solver = Solver(setup.robot)
        """The IK solver. It is not thread-safe, so after this only offloaded work uses it."""
        self.stowed_side = np.sign(
            self._kinematics.tool(np.array(self._robot.arm.poses.stow))[1, 3]
        )
        """The side on which the arm is stowed: 1 for the left, and -1 for the right."""
        self.at_handle: Reach | None = None
        """The reach that put the fingers around a handle, while they are still there."""
        self.around = Surroundings(())
        """The obstacles to avoid. They are kept after a skill ends, for folding the arm."""
        self.loose: Callable[[Pose2D], tuple[Box, ...]] = lambda _: ()
        """Gives the space around whatever else stands near a pose of the base."""

    def tool(self) -> Array:
        """Return the tool's (4, 4) pose in the base frame."""
        return self._kinematics.tool(self._world.joints(self._robot.arm.joints))

    @property
    def lift(self) -> int | None:
        """The index of the lift among the arm's joints."""
        return self._solver.lift

    @property
    def pitch(self) -> float:
        """The angle, in radians, by which the tool points below the horizontal."""
        return pitch_of(self.tool())

    @property
    def folded(self) -> bool:
        """Whether the arm is in a driving pose, with the lift low enough for the head to turn."""
        poses = [*(pose for _, pose in self._robot.arm.poses), self._solver.folded(self.pitch)]
        away = self._world.joints(self._robot.arm.joints) - np.array(poses)
        if (lift := self._solver.lift) is not None:
            away[:, lift] = away[:, lift] > FOLDED_RISE_M
        if self._payload.load:  # The wrist is turned as the load needs.
            away[:, -1] = 0
        return bool(np.abs(away).max(axis=1).min() < FOLDED_RAD)

    def best_distance(self, pitch: float, height: float = math.inf) -> float:
        """Return the distance from the base's centre at which a target is best reached."""
        solver, share = self._solver, np.interp(height, LOW_M, (FLOOR_SPAN, COMFORTABLE_SPAN))
        return float(solver.shoulder[0] + share * solver.span + LEVEL_TOOL_M * math.cos(pitch))

    def avoid(
        self, fixed: Sequence[Box], approached: Sequence[Box] = (), beside: Sequence[Box] = ()
    ) -> None:
        """Set the obstacles for later plans. `Surroundings` explains the three kinds."""
        self.around = Surroundings(tuple(fixed), tuple(approached), tuple(beside))

    async def plan(
        self, targets: Sequence[Target], base: Pose2D | None = None, roomy: bool = False
    ) -> Reach | None:
        """Plan a path to the first reachable target, from the present base pose or from `base`.

        A `roomy` path must keep clear of all that is `loose`. Any other does so if it can.
        """
        openings, around = {target.opening for target in targets}, self.around
        if roomy:
            around = replace(around, fixed=around.fixed + self.loose(base or self._world.pose()))
        spaces = {
            each: self.arm_planner(base, self._payload.load is None, around, opening=each)
            for each in openings
        }

        def search() -> Reach | None:
            direct = filter(None, (spaces[t.opening].reach([t], False) for t in targets))
            # The search for a roundabout path is slow, so only one target gets it.
            open_to = (t for t in targets if spaces[t.opening].can_approach(t))
            roundabout = (spaces[t.opening].reach([t], True) for t in open_to)
            return next(direct, None) or next(roundabout, None)

        return await self._bus.offload(search, REACH_PLANNING_S)

    async def follow(self, legs: Sequence[Leg], tool_speed: float = math.inf) -> None:
        """Move the arm along a path. Raises Failure with HW_FAULT if it does not arrive."""
        if motion := await self.timed(legs, tool_speed):
            await self.steer(Pacer(motion, self._bus.now()), asyncio.Event())

    async def timed(self, legs: Sequence[Leg], tool_speed: float) -> Trajectory | None:
        """Return the timed trajectory for a path, or None if the path has no length."""
        speed, kinematics = min(tool_speed, self._robot.arm.max_tool_speed), self._solver.kinematics
        timed = await self._bus.offload(
            lambda: [time_path(kinematics, leg, speed) for leg in legs], TIMING_S * len(legs)
        )
        motions = [motion for motion in timed if motion]
        return self._payload.adapted(chained(motions)) if motions else None

    @property
    def running(self) -> Trajectory | None:
        """The trajectory that the arm's drivers last received."""
        return self._streamer.running.get(self._robot.arm.joints)

    async def steer(self, pacer: Pacer, changed: asyncio.Event) -> None:
        """Follow a motion that may be replaced as it runs."""
        try:
            await self._streamer.steer("arm", pacer, changed)
        except Failure as failure:
            self._payload.note_refusal(failure)
            raise
        await asyncio.sleep(SETTLE_S)
        await self._world.joint_states.fresh()
        missed = math.dist(self.tool()[:3, 3], self._kinematics.tool(pacer.end)[:3, 3])
        if missed > ARRIVED_M:
            raise Failure(Code.HW_FAULT, f"the arm stopped {missed:.2f} m from where it was sent")

    async def move(
        self,
        plan: Callable[[ArmPlanner], list[Leg] | None],
        among: Sequence[Box],
        tool_speed: float = math.inf,
    ) -> None:
        """Plan a motion with the caller's function, among the given obstacles, and run it.

        Raises Failure with UNREACHABLE if there is no free path.
        """
        space = self.arm_planner(around=Surroundings(tuple(among)))
        if (legs := await self._bus.offload(lambda: plan(space), REACH_PLANNING_S)) is None:
            raise Failure(
                Code.UNREACHABLE, "that is out of the arm's reach, or something is in the way"
            )
        await self.follow(legs, tool_speed)

    async def joints_for(self, poses: Sequence[Array], seed: Array) -> Array | None:
        """Solve IK for a series of tool poses in the base frame, moving the lift only if needed."""

        def solve() -> Array | None:
            way = [seed]
            for pose in poses:
                joints = self._solver.solve(pose, way[-1], lifting=False)
                if joints is None and (joints := self._solver.solve(pose, way[-1])) is None:
                    return None
                way.append(joints)
            return np.array(way[1:])

        return await self._bus.offload(solve, SOLVING_S * len(poses))

    async def slide_in(self, goal: Array, tool_speed: float = CLOSE_SPEED_M_S) -> None:
        """Make the final approach to a pose in the base frame."""
        await self.follow([await self.approach(goal)], tool_speed)

    async def approach(self, goal: Array) -> Leg:
        """Plan the final approach to a pose in the base frame. Raises Failure if not free."""
        return await self._slide(lambda space: space.slide(goal))

    async def slide_out(self, reach: Reach, rise_m: float = 0.0) -> None:
        """Retreat the way that the tool came in.

        The retreat starts in contact, so it is not checked for collisions. A tool that points down
        goes on up to `rise_m`, if there is room. A load by a wall also moves off it as it rises.
        """
        out, target = self.tool(), reach.target
        higher = transform(out[:3, 3] + (0, 0, rise_m), out[:3, :3])
        # A finger that is under a leaning rim would take the vessel up with it.
        rises = target.from_above and (self._payload.load or abs(target.roll) < ROLLED_RAD)
        out[:3, 3] += target.back_m * (np.array([0, 0, 1]) if rises else -out[:3, 2])
        further = target.pitch > STEEP_RAD and rise_m > target.back_m

        ends = [higher] * further + [out]
        if target.pitch > STEEP_RAD and self._payload.load and not self.around.beside:
            inward = rotation_z(self._solver.bearing(out[:3, 3]) + math.pi)[:, 0]
            ends += [transform(out[:3, 3] + by * inward, out[:3, :3]) for by in OFF_WALL_M]

        def way(space: ArmPlanner) -> Leg | None:
            legs = (space.slide(end, checked=False) for end in ends)
            free = (leg for leg in legs if leg is not None and space.clear(leg[-1]))
            return space.slide(out, checked=False) if (leg := next(free, None)) is None else leg

        await self.follow(
            [await self._slide(way)], LIFT_SPEED_M_S if self._payload.load else CLOSE_SPEED_M_S
        )

    async def lower_again(self, pose: Array) -> None:
        """Lower a load towards the pose that it was lifted from, until the arm feels it rest."""
        await self._world.until_rest()
        leg = await self._slide(lambda space: space.slide(pose, checked=False))
        least = self._robot.arm.force_resolution
        rests = until(lambda: self._payload.lifting_force() < -least, math.inf)
        await race(self.follow([leg], TIGHT_SPEED_M_S), rests)
        await self._world.until_rest()

    async def _slide(self, plan: Callable[[ArmPlanner], Leg | None]) -> Leg:
        space = self.arm_planner()
        leg = await self._bus.offload(lambda: plan(space), SLIDE_PLANNING_S)
        if leg is None:
            raise Failure(Code.UNREACHABLE, "there is no room for the gripper's last approach")
        return leg

    async def leave_handle(self) -> None:
        """Draw the tool straight back from a handle, which a sideways move would drag along."""
        try:
            if self.at_handle and not (self.folded or self._payload.load):
                await self.slide_out(self.at_handle)
        except Failure as failure:
            if failure.code is not Code.UNREACHABLE:  # Another skill has moved the arm since.
                raise
        self.at_handle = None

    async def fold(self, beside: Callable[[Pacer], Awaitable[None]] | None = None) -> None:
        """Bring the arm inside the base's circle. `beside` runs for as long as it does."""
        if self._gripper.on_handle:  # A skill was ended in mid-stroke.
            await self._gripper.open(self._gripper.width + LET_GO_M)
        await self.leave_handle()
        if self.folded:
            return
        if self._payload.held_back:
            raise Failure(Code.BLOCKED, self._payload.held_back)
        legs = await self._way_in()
        try:
            if motion := await self.timed(legs, math.inf):
                pacer = Pacer(motion, self._bus.now())
                await race(self.steer(pacer, asyncio.Event()), *([beside(pacer)] if beside else []))
        except Failure as failure:
            # If a person blocks the empty arm, the base backs off and the arm tries again.
            if failure.code is not Code.BLOCKED or self._payload.load or not await self._give_way():
                raise
            await self.follow(await self._way_in())

    async def _way_in(self) -> list[Leg]:
        legs = await self._bus.offload(self.arm_planner().fold, REACH_PLANNING_S)
        for make_room in (self._turn_head_away, self._back_off):
            if legs is None and await make_room():
                legs = await self._bus.offload(self.arm_planner().fold, REACH_PLANNING_S)
        if legs is None:
            raise Failure(Code.BLOCKED, "there is no free way to bring the arm in")
        return legs

    async def _give_way(self) -> bool:
        space, metres = self.arm_planner(), BACK_OFF_M[0]
        if free := await self._bus.offload(lambda: space.can_back_off(metres), SLIDE_PLANNING_S):
            await self._wheels.go(-metres)
        return free

    async def _turn_head_away(self) -> bool:
        """Turn the head away if the arm has come up against it. Return whether it turned."""
        here = self._world.joints(self._robot.group("head"))
        limits = [self._robot.limits[name] for name in self._robot.group("head")]
        turns = (here + HEAD_TURNS).clip([j.lower for j in limits], [j.upper for j in limits])
        spaces = [self.arm_planner(head=angles) for angles in turns]
        first = await self._bus.offload(
            lambda: next((i for i, space in enumerate(spaces) if space.is_clear), 0),
            SLIDE_PLANNING_S,
        )
        if first:
            await self._head.turn_to(turns[first])
        return bool(first)

    async def _back_off(self) -> bool:
        """Drive straight back as far as the arm needs to come in, and say whether that helps."""
        here, pose = self.arm_planner(), self._world.pose()
        spaces = {back: self.arm_planner(pose.compose(Pose2D(-back))) for back in BACK_OFF_M}

        def least() -> float:
            helps = (b for b, space in spaces.items() if here.can_back_off(b) and space.fold(1))
            return next(helps, 0.0)

        if metres := await self._bus.offload(least, len(spaces) * REACH_PLANNING_S):
            await self._wheels.go(-metres)
        return bool(metres)

    def corrected(self, reach: Reach, position: Array, turn: float) -> Array:
        """Return a reach's goal, moved to a base-frame point and turned about the vertical."""
        if reach.target.pitch < STEEP_RAD:  # A level tool can only point away from the shoulder.
            turn = self._solver.bearing(position) - self._solver.bearing(reach.goal[:3, 3])
        raised = position + np.array([0, 0, reach.target.raised_m])
        return transform(raised, rotation_z(turn) @ reach.goal[:3, :3])

    def fingertips(self, width: float) -> Array:
        """Return the corners (n, 3) of the fingers' hulls in the tool frame, at this opening."""
        gripper, kinematics = self._robot.gripper, self._kinematics
        kinematics.move([gripper.joint], [self._gripper.position(width)])
        corners = np.vstack([kinematics.corners(finger) for finger in gripper.fingers])
        return apply(np.linalg.inv(kinematics.frame(self._robot.arm.tool_frame)), corners)

    def let_go(self) -> None:
        """Record that the load was released, and make it an obstacle where it now stands."""
        box = self._payload.box().grown(LET_GO_M)
        self._payload.load, self.around = None, replace(self.around, approached=(box,))

    def beware(self, box: Box) -> None:
        """Add an obstacle where the approached object has moved to.

        Its old box stays, as something else may stand there.
        """
        self.around = replace(self.around, approached=(*self.around.approached, box))

    def took(self, load: Load) -> None:
        """Record that the approached object is now the load.

        Its old box stays an obstacle if the load is clear above it, as a neighbour that seemed part
        of it may still be there.
        """
        self._payload.load, around = load, self.around
        underside = self._payload.box().bottom
        left = [box for box in around.approached[-1:] if box.top + HEADROOM_M < underside]
        self.around = replace(around, approached=(), beside=(*around.beside, *left))

    def arm_planner(
        self,
        base: Pose2D | None = None,
        gripper_open: bool = False,
        around: Surroundings | None = None,
        head: Array | None = None,
        opening: float | None = None,
    ) -> ArmPlanner:
        """Return a planner for the robot's present state, with any given overrides."""
        joints = self._world.joints(self._robot.joints)
        if head is not None:
            joints[len(self._robot.arm.joints) : -1] = head
        if gripper_open:
            joints[-1] = self._gripper.position(opening or self._robot.gripper.max_width)
        seed, base = self._setup.settings.seed, base or self._world.pose()
        moveit = MoveItClient(self._bus) if self._setup.settings.arm_planner == "moveit" else None
        around = replace(around or self.around, shunned=self.loose(base))
        return ArmPlanner(self._solver, base, joints, around, self._payload.bounded, seed, moveit)
