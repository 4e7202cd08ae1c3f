"""Planning the arm's motions from one stance of the base. It is slow, and runs off the loop."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array, Pose2D, apply, rotation_z, tool_pose, wrap
from kcare_core.model.collision import Collisions
from kcare_skills.motion.arm_space import HEADROOM_M, ArmSpace
from kcare_skills.motion.ik import STEEP_RAD, pitch_of
from kcare_skills.motion.steering import shift_to
from kcare_skills.motion.targets import Leg, Reach, Target

SLACK_M = 0.03
"""A target must be within reach with this much to spare, for a correction."""
FREE_SHARE = 0.3
"""The share of SLACK_M that must also be free of collisions."""
TURNS = (0.0, 0.8, -0.8, 1.57, -1.57)
"""The headings tried, relative to the arm's own, when any heading will do."""
LEAVE_M = 0.1
FOLD_ATTEMPTS = 6
RISE_M, MAX_RISE_M = 0.05, 0.25
ESCAPE_M = 0.6
"""How far the tool may move to get out of the obstacles' margins.

After a restart, the arm must get clear of all that may stand on a surface, and of the base.
"""
WALL_OVER_M = 0.3
"""A load moves level away from what reaches this far over the tool, and does not rise along it."""
BACK_OFF_M = (0.15, 0.3, 0.45)
"""How far the base may back off, to give the arm room to come in."""
LOOSE_M = 0.04
"""A bound that is this much wider than its load holds a part of a neighbour, and needs room too."""
WRIST_TURNS = (0.0, 0.5, -0.5, 1.0, -1.0, 1.57, -1.57, 2.0, -2.0, 2.5, -2.5, 3.1)
"""The wrist turns tried for a tool that points down, so that a long load fits beside the robot."""


class ArmPlanner(ArmSpace):
    """Plans whole motions in an `ArmSpace`: to reach a target, and to fold the arm again."""

    def reach(self, targets: Sequence[Target], search: bool) -> Reach | None:
        """Plan a path to the first reachable target. `search` allows a roundabout path."""
        if (out := self._way_out if self._load else []) is None:
            return None
        start = out[-1][-1] if out else self._arm
        for target in targets:
            for hover, goal in self._poses(target):
                for arm in self._solver.solutions(hover, self._arm, target.then is None):
                    if (way_in := self._way_in(arm, goal)) is None or not self._can_leave(
                        arm, target
                    ):
                        continue
                    if (legs := self._path(start, arm, search)) is None:
                        continue
                    if self._can_carry(arm, target):
                        return Reach(target, out + legs, hover, goal, way_in)
                    break
        return None

    def can_approach(self, target: Target) -> bool:
        """Return whether a target's final approach is free, whatever the path to it."""
        return any(
            self._way_in(arm, goal) is not None
            for hover, goal in self._poses(target)
            for arm in self._solver.solutions(hover, self._arm, target.then is None)
        )

    def _can_carry(self, arm: Array, target: Target) -> bool:
        """Return whether the load can be brought in from the hover, backing the base if needed."""
        if not target.load:
            return True
        joints, around = (
            np.append(arm, self._joints[len(arm) :]),
            replace(self._around, approached=()),
        )
        stances = (self.base.compose(Pose2D(-back)) for back in (0.0, *BACK_OFF_M))
        return any(
            ArmPlanner(self._solver, base, joints, around, target.load, self._seed).fold(1)
            is not None
            for base in stances
        )

    def can_back_off(self, metres: float) -> bool:
        """Return whether the arm, as it is, touches nothing new while the base reverses."""
        boxes, touched = self._passed, self._on_the_way.touched(self._arm)
        spared = [
            box.grown(0, -HEADROOM_M) for box, near in zip(boxes, touched, strict=True) if near
        ]
        boxes = spared + [box for box, near in zip(boxes, touched, strict=True) if not near]
        steps = np.arange(RISE_M, metres + 1e-6, RISE_M)
        moved = [box.seen_from(Pose2D(-back)) for box in boxes for back in steps]
        return Collisions(self._solver.robot, self._joints, moved, self._load).free(self._arm)

    def _poses(self, target: Target) -> Iterator[tuple[Array, Array]]:
        position = apply(self.base.inverse().matrix(), target.position)
        solver = self._solver
        reaches = solver.span + self._tool_length * math.cos(target.pitch)
        too_near = np.linalg.norm(position[:2]) < target.least_m
        if too_near or np.linalg.norm(position[:2] - solver.shoulder) > reaches:
            return
        bearing = solver.bearing(position)
        if target.yaw is not None and math.isfinite(target.play):
            yaws = (
                [bearing] if abs(wrap(target.yaw - self.base.yaw - bearing)) < target.play else []
            )
        elif target.yaw is not None:
            yaws = [bearing + math.remainder(target.yaw - self.base.yaw - bearing, math.pi)]
            if target.load and target.pitch > STEEP_RAD:  # With the camera on the other side.
                yaws.append(yaws[0] + math.pi)
        else:
            yaws = [bearing + turn for turn in (TURNS if target.pitch > STEEP_RAD else TURNS[:1])]
        for yaw in yaws:
            goal = self._goal(position, yaw, target)
            hover, back = goal.copy(), (0, 0, 1) if target.from_above else -goal[:3, 2]
            hover[:3, 3] += target.back_m * np.array(back) + target.aside_m * goal[:3, 0]
            yield hover, goal

    def _goal(self, position: Array, yaw: float, target: Target) -> Array:
        if target.held is None:
            return tool_pose(position, target.pitch, wrap(yaw), target.roll)
        if target.pitch < STEEP_RAD:  # The tool, and not what it holds, heads from the shoulder.
            aside = tool_pose(position, target.pitch, 0.0, target.roll)[1, :3] @ target.held
            yaw -= math.atan2(aside, np.linalg.norm(position[:2] - self._solver.shoulder))
        goal = tool_pose(position, target.pitch, wrap(yaw), target.roll)
        goal[:3, 3] -= goal[:3, :3] @ target.held
        return goal

    @cached_property
    def _tool_length(self) -> float:
        kinematics = self._solver.kinematics
        tool = kinematics.tool(self._arm)[:3, 3]
        return math.dist(tool, kinematics.data.joint(self._solver.robot.arm.joints[-1]).xanchor)

    def _way_in(self, arm: Array, goal: Array) -> Leg | None:
        """Return the final approach from a hover, if it is free with some slack."""
        if not self._on_the_way.free(arm):
            return None
        further, bearing = goal.copy(), self._solver.bearing(goal[:3, 3])
        further[:2, 3] += SLACK_M * np.array([math.cos(bearing), math.sin(bearing)])
        last = self._solver.solve(goal, arm)
        if last is None or (beyond := self._solver.solve(further, last)) is None:
            return None
        if not all(map(self._close.free, (last, last + FREE_SHARE * (beyond - last)))):
            return None
        return self._slide(arm, goal, self._close)

    def _can_leave(self, arm: Array, target: Target) -> bool:
        """Return whether the tool can go on from a target, or draw back from what it releases."""
        if target.then is not None:
            return self.can_follow(apply(self.base.inverse().matrix(), target.then), target, arm)
        if not target.from_above or target.pitch > STEEP_RAD:
            return True
        back = self._solver.kinematics.tool(arm)
        back[:3, 3] -= LEAVE_M * back[:3, 2]
        return self._slide(arm, back, self._close) is not None

    def hover_for(self, reach: Reach, seed: Array) -> Array | None:
        """Return joints near `seed` for a reach's hover, if its goal can be reached from there."""
        hover = self._solver.solve(reach.hover, seed, lifting=False)
        last = None if hover is None else self._solver.solve(reach.goal, hover)
        return hover if last is not None and self._close.free(last) else None

    def shift_to(self, motion: Trajectory, goal: Array) -> Trajectory:
        """Return the joint offsets that move a motion's whole path so that it ends at `goal`."""
        return shift_to(self._solver, motion, goal)

    def fold(self, attempts: int = FOLD_ATTEMPTS) -> list[Leg] | None:
        """Plan a path to the driving pose that keeps any load level."""
        solver, start, load = self._solver, self._arm, self._load
        if load and load.bound and load.bound.radius > math.hypot(*load.size[:2]) / 2 + LOOSE_M:
            given = self.base, self._joints, self._around, load.bound, self._seed, self._moveit
            if way := ArmPlanner(solver, *given).fold(1):
                return way
        tool = solver.kinematics.tool(start)
        folded = np.array(solver.robot.arm.poses.stow)
        if self._load:
            folded = solver.folded(pitch_of(tool))
            if pitch_of(tool) < STEEP_RAD:  # A turn of the wrist would tilt the load.
                folded[-1] = start[-1]
        if (legs := self._way_out) is None:
            return None
        start = legs[-1][-1] if legs else start
        goals = np.tile(folded, (round(MAX_RISE_M / RISE_M), 1))
        if solver.lift is not None:
            goals[:, solver.lift] += RISE_M * np.arange(len(goals))
        turns = WRIST_TURNS if self._load and pitch_of(tool) > STEEP_RAD else WRIST_TURNS[:1]
        last = np.eye(len(folded))[-1]
        turned = sorted(
            (goal + turn * last for goal in goals for turn in turns), key=self._overhang
        )
        free = list(itertools.islice(filter(self._on_the_way.free, turned), attempts))
        for attempt, goal in zip(range(attempts), itertools.cycle(free)):
            if way := self._path(start, goal, True, attempt):
                return legs + way
        return None

    def _overhang(self, arm: Array) -> int:
        """Return the centimetres by which the load sticks out of the base's circle.

        It must still fit through doors.
        """
        if not self._load:
            return 0
        beyond = (
            self._load.reach(self._solver.kinematics.tool(arm)) - self._solver.robot.base.radius
        )
        return max(round(100 * beyond), 0)

    @cached_property
    def _way_out(self) -> list[Leg] | None:
        """The legs to a free configuration where a path can start, or None if there is none.

        A load's bound may have grown since the arm was folded.
        """
        if self._on_the_way.free(self._arm):
            return []
        escape = self._escape(self._solver.kinematics.tool(self._arm))
        return None if escape is None else [escape]

    def _escape(self, tool: Array) -> Leg | None:
        """Plan a move out of the margins that the arm was left in: back, up, or else level."""
        bearing = self._solver.bearing(tool[:3, 3])
        level = [rotation_z(bearing + math.pi + turn)[:, 0] for turn in TURNS]
        point = apply(self.base.matrix(), tool[:3, 3])
        straddling = pitch_of(tool) > STEEP_RAD and any(
            box.contains(point) for box in self._around.approached
        )
        touching = straddling or not self.is_clear
        sideways = self._close
        if not self.is_clear:  # A load's bound may reach into a wall, which it is free to leave.
            sideways = Collisions(self._solver.robot, self._joints, sideways.obstacles)
        ways = [
            ([-tool[:3, 2], np.array([0, 0, 1.0])], None if touching else self._close),
            ([] if straddling else level, sideways),  # Sideways would sweep the object along.
        ]
        met = [*itertools.compress(self._passed, self._on_the_way.touched(self._arm))]
        by_wall = self._load and met and min(box.top for box in met) > tool[2, 3] + WALL_OVER_M
        for directions, collisions in ways[:: -1 if by_wall else 1]:
            for distance in np.arange(RISE_M, ESCAPE_M, RISE_M):
                for direction in directions:
                    out = tool.copy()
                    out[:3, 3] += distance * direction
                    leg = self._slide(self._arm, out, collisions)
                    if leg is not None and self._on_the_way.free(leg[-1]):
                        return leg
        return None
