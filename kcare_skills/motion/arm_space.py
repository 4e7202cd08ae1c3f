"""Where the arm is free from one stance of the base, and paths between given ends. It is slow."""

import itertools
import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kcare_core.geometry import Array, Box, Pose2D, rotation_z, tool_pose, transform, wrap
from kcare_core.model.collision import Collisions
from kcare_core.model.load import Load
from kcare_skills.motion.ik import Solver, pitch_of
from kcare_skills.motion.moveit_client import MoveItClient
from kcare_skills.motion.paths import line_is_free, searched_path, simple_path
from kcare_skills.motion.targets import Leg, Surroundings, Target

HEADROOM_M = 0.03
"""The clearance above every obstacle, with half as much below. A final approach needs none."""
SIDE_CLEARANCE_M = 0.04
"""The clearance beside obstacles, where there is room.

The monitor has its own pose estimate, which may put them this much nearer.
"""
SLIDE_STEP_M = 0.012
CENTRING_SHARE = 0.5
"""A sideways offset is gone after this share of a slide, and the rest is straight."""
SIDEWAYS_M = 1e-4
"""A slide with less than this left for its straight part is only sideways."""
SWING_RAD, MOVEIT_TRIES = 0.06, 8


class ArmSpace:
    """Checks and connects arm poses, for one snapshot of the robot and its surroundings."""

    def __init__(
        self,
        solver: Solver,
        base: Pose2D,
        joints: Array,
        around: Surroundings,
        load: Load | None,
        seed: int,
        moveit: MoveItClient | None = None,
    ) -> None:
        """Take a snapshot. `joints` are the positions of all `robot.joints`.

        If a MoveIt client is given, it finds every path.
        """
        self._solver, self.base, self._joints, self._around = solver, base, joints, around
        self._load, self._seed, self._moveit = load, seed, moveit
        self._arm = joints[: len(solver.robot.arm.joints)]

    @cached_property
    def _on_the_way(self) -> Collisions:
        return self._passing(self._passed)

    def _passing(self, boxes: Sequence[Box]) -> Collisions:
        return Collisions(self._solver.robot, self._joints, boxes, self._load, passing=True)

    @cached_property
    def _passed(self) -> list[Box]:
        boxes = (*self._around.fixed, *self._around.approached, *self._around.beside)
        return self._near([box.grown(0, HEADROOM_M, HEADROOM_M / 2) for box in boxes])

    @cached_property
    def _close(self) -> Collisions:
        return Collisions(
            self._solver.robot, self._joints, self._near(self._around.fixed), self._load
        )

    def _near(self, boxes: Sequence[Box]) -> list[Box]:
        """Return the boxes that are near enough to matter, in the base frame."""
        far = 2 * self._solver.span
        rough = (b for b in boxes if b.pose.distance(self.base) < far + (b.depth + b.width) / 2)
        return [b.seen_from(self.base) for b in rough if b.footprint_distance(self.base[:2]) < far]

    @property
    def is_clear(self) -> bool:
        """Whether the arm touches nothing where it is."""
        return self._close.free(self._arm)

    def free(self, way: Array) -> bool:
        """Return whether a path (n, joints) stays within the joint limits and touches nothing."""
        inside = np.all(np.abs(way - way.clip(self._solver.lower, self._solver.upper)) < 1e-3)
        return bool(inside) and all(map(self._close.free, self._close.resample(way)))

    def clear(self, arm: Array) -> bool:
        """Return whether the arm touches nothing at these joints."""
        return self._close.free(arm)

    def head_can_turn(self, goal: Array, arm: Array | None = None) -> bool:
        """Return whether the head can turn to `goal` past the arm, now or at joints `arm`."""
        names, kinematics = self._solver.robot.group("head"), self._close.kinematics
        start = self._joints[len(self._arm) : -1]
        try:
            for angles in np.linspace(start, goal, int(np.abs(goal - start).max() / SWING_RAD) + 2):
                kinematics.move(names, angles)
                if not self._close.free(self._arm if arm is None else arm):
                    return False
            return True
        finally:
            kinematics.move(names, start)

    def slide(self, goal: Array, checked: bool = True) -> Leg | None:
        """Plan the tool's final approach to a pose, or its retreat."""
        return self._slide(self._arm, goal, self._close if checked else None)

    def _slide(self, arm: Array, goal: Array, collisions: Collisions | None) -> Leg | None:
        start = self._solver.kinematics.tool(arm)
        offset = goal[:3, 3] - start[:3, 3]
        along = goal[:3, 2] * (offset @ goal[:3, 2])
        if np.linalg.norm(offset[:2]) < np.linalg.norm(offset - along):
            along = offset * (0, 0, 1)
        (x0, y0), (x1, y1) = start[:2, 1], goal[:2, 1]
        turn = wrap(math.atan2(x1, -y1) - math.atan2(x0, -y0))
        waypoints = [arm]
        for share in np.linspace(0, 1, int(np.linalg.norm(offset) / SLIDE_STEP_M) + 4)[1:]:
            centred = math.sin(math.pi / 2 * min(share / CENTRING_SHARE, 1)) ** 2
            position = start[:3, 3] + share * along + centred * (offset - along)
            # A tool that a contact has rolled stays so: the steady joints cannot level it.
            pose = transform(position, rotation_z((centred - 1) * turn) @ goal[:3, :3])
            point = self._solver.solve(pose, waypoints[-1])
            if point is None or (collisions and not collisions.free(point)):
                return None
            waypoints.append(point)
            if centred == 1 and np.linalg.norm(along) < SIDEWAYS_M < np.linalg.norm(offset):
                break  # The rest would stand still, and so could not be timed.
        return np.array(waypoints)

    def line(self, offset: Array) -> list[Leg] | None:
        """Plan a straight move of the tool by an offset in the base frame, without turning it."""
        pose, waypoints = self._solver.kinematics.tool(self._arm), [self._arm]
        steps = int(np.linalg.norm(offset) / SLIDE_STEP_M) + 3
        for _ in range(steps):
            pose[:3, 3] += offset / steps
            point = self._solver.solve(pose, waypoints[-1])
            if point is None or not self._close.free(point):
                return None
            waypoints.append(point)
        return [np.array(waypoints)]

    def along(self, points: Array, start: Array | None = None) -> list[Leg] | None:
        """Plan a move through base-frame points (n, 3), with the tool facing from the shoulder."""
        waypoints = [self._arm if start is None else start]
        pitch = pitch_of(self._solver.kinematics.tool(waypoints[0]))
        for position in points:
            pose = tool_pose(position, pitch, self._solver.bearing(position))
            point = self._solver.solve(pose, waypoints[-1])
            if point is None or not self._close.free(point):
                return None
            waypoints.append(point)
        return [np.array(waypoints)]

    def can_follow(self, points: Array, target: Target, start: Array | None = None) -> bool:
        """Return whether the tool can go `along` the points, and then draw back as it came in."""
        out = tool_pose(points[-1], target.pitch, self._solver.bearing(points[-1]))[:3, 2]
        back = np.arange(0, target.back_m + 2 * SLIDE_STEP_M, SLIDE_STEP_M)[1:, None] * out
        return bool(self.along(np.vstack([points, points[-1] - back]), start))

    def straight(self, goal: Array) -> list[Leg] | None:
        """Plan a straight line in joint space to a configuration."""
        return [np.array([self._arm, goal])] if line_is_free(self._close, self._arm, goal) else None

    def around(self, goal: Array) -> list[Leg] | None:
        """Plan any collision-free path to a configuration."""
        return self._path(self._arm, goal, True) if self._on_the_way.free(goal) else None

    def _path(self, start: Array, goal: Array, search: bool, attempt: int = 0) -> list[Leg] | None:
        if not self._on_the_way.free(start):
            return None
        if not (legs := self._legs(self._on_the_way, start, goal, search, attempt)):
            return None
        wide = self._with_side_clearance(start, goal)
        if all(line_is_free(wide, *leg) for leg in legs):
            return legs
        return self._legs(wide, start, goal, True, attempt) or legs

    def _with_side_clearance(self, start: Array, goal: Array) -> Collisions:
        """Return a collision checker with side clearance wherever both ends leave room for it."""
        if shunned := self._near(self._around.shunned):
            among = self._passing(shunned)
            shunned = [*itertools.compress(shunned, ~(among.touched(start) | among.touched(goal)))]
        bare = self._passed + shunned
        wide = self._passing(boxes := [box.grown(SIDE_CLEARANCE_M) for box in bare])
        if not (tight := wide.touched(start) | wide.touched(goal)).any():
            return wide
        kept = itertools.compress(boxes, ~tight), itertools.compress(bare, tight)
        return self._passing([*itertools.chain(*kept)])

    def _legs(
        self, collisions: Collisions, start: Array, goal: Array, search: bool, attempt: int
    ) -> list[Leg] | None:
        solver = self._solver
        if self._moveit:
            corners = self._moveit_path(self._moveit, collisions, start, goal)
        elif (corners := simple_path(solver, collisions, start, goal)) is None and search:
            level = self._load is not None
            corners = searched_path(solver, collisions, start, goal, level, self._seed, attempt)
        return corners and [np.array(leg) for leg in itertools.pairwise(corners)]

    def _moveit_path(
        self, moveit: MoveItClient, collisions: Collisions, start: Array, goal: Array
    ) -> list[Array] | None:
        """Return the corners of a path from MoveIt.

        MoveIt does not know kcare's margins, so it is asked again if a path breaks them.
        """
        whole = np.append(start, self._joints[len(start) :])
        for _ in range(MOVEIT_TRIES):
            if not (corners := moveit.find(whole, goal, collisions.obstacles, self._load)):
                return None
            if all(line_is_free(collisions, *leg) for leg in itertools.pairwise(corners)):
                return corners
        return None
