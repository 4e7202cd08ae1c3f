"""The space that a joint segment sweeps, including its braking, and what it comes near."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import mujoco
import numpy as np

from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import Resource
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.model.shapes import geom_arguments, yaw_quaternion
from kcare_core.model.urdf import HULL, robot_spec
from kcare_core.motion.trajectory import end_stamp, sample
from safety_monitor.geometry.footprint import stopping_s
from safety_monitor.geometry.shape import Hulls, Shape, add_load, squared_distances
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.kernel.form import MAX_SEGMENT_S
from safety_monitor.situation import Situation

POSES = 8
LONGEST_STEP_M = 0.03
"""The most that any part may move between two poses of a sweep.

A faster segment is swept, and let through, only in part.
"""
NOTICED_M = 0.012
"""A hull this near the site or another hull is listed."""
GLANCING = 0.05
ROUNDING_M_S = 1e-5
"""A gap that shrinks more slowly than this does so by rounding, as a motion comes to rest."""
BIN_WALL_M = 0.015
THE_FLOOR = "the floor"


@dataclass(frozen=True)
class Proximity:
    """A part of the robot that comes near another part, the floor or the site during a sweep."""

    part: str
    other: str
    intended: bool
    """Whether a finger or the load meets the floor or one of the site's places."""
    load: bool
    gaps: Array
    """The gap at each pose, less the uncertainty of the site's position, and at most NOTICED_M."""
    driven: float = 0.0
    """How much of that uncertainty is the distance that the base may still travel."""


@dataclass(frozen=True)
class Sweep:
    """The moving parts of the robot at POSES moments along a segment, in the base frame."""

    path: Trajectory
    """The segment, sampled at each pose."""
    whole: bool
    """Whether `path` reaches to the segment's end."""
    tool: Array
    """The tool's position at each pose, (poses, 3)."""
    pointing: Array
    """The direction in which the tool points at the last pose."""
    hulls: Hulls
    """The hulls that move."""
    hand: Array
    """Which of `hulls` are the fingers or the load."""
    load: int | None
    """The index of the load among `hulls`, if there is one."""
    balls: Array
    """The centres of the balls that cover the hulls, (poses, balls, 3)."""
    radii: Array
    proximities: tuple[Proximity, ...] = ()

    @property
    def step_s(self) -> float:
        return float(self.path.times[1])

    @cached_property
    def tool_speeds(self) -> Array:
        """The tool's speed in each step, (steps,)."""
        return np.linalg.norm(np.diff(self.tool, axis=0), axis=1) / self.step_s

    @cached_property
    def speeds(self) -> Array:
        """The speed of the fastest part in each step, (steps,)."""
        return np.linalg.norm(np.diff(self.balls, axis=0), axis=2).max(axis=1) / self.step_s

    def gaps(self, points: Array, within: float) -> Array:
        """Return the gap from each hull to the nearest point, (poses, hulls), at most `within`."""
        nearest = np.full(self.hulls.centres.shape[:2], within)
        if len(points):
            pose, hull, _, gaps = self.hulls.gaps(points, within)
            np.minimum.at(nearest, (pose, hull), gaps)
        return nearest

    def column_gaps(self, columns: Array, radius: float, within: float) -> Array:
        """Return the gap from each ball to the nearest column, (poses, balls), at most `within`.

        A column (x, y, top) stands on the floor and has this `radius`.
        """
        flat, reach = self.balls.reshape(-1, 3), self.radii.max() + radius + within
        low, high = flat.min(axis=0) - reach, flat.max(axis=0) + np.array([reach, reach, np.inf])
        columns = columns[((columns > low) & (columns < high)).all(axis=1)]
        beside = np.sqrt(np.abs(squared_distances(flat[:, :2], columns[:, :2]))) - radius
        away = np.maximum(beside, flat[:, 2:] - columns[:, 2]).min(axis=1, initial=np.inf)
        return np.minimum(away.reshape(self.balls.shape[:2]) - self.radii, within)

    def closing(self, gaps: Array) -> Array:
        """Return how fast gaps (poses, n) shrink. Passing at a glancing angle does not count."""
        shrinking = -np.diff(gaps, axis=0) / self.step_s
        return shrinking * (np.abs(shrinking) > ROUNDING_M_S) - GLANCING * self.speeds[:, None]


class Sweeper:
    """Computes the Sweep of a segment, in a MuJoCo model of the robot and the site."""

    def __init__(self, setup: Setup, static_map: StaticMap) -> None:
        robot, spec = setup.robot, robot_spec(setup.robot)
        for geom in spec.geoms:
            if geom.group == HULL:
                geom.contype = geom.conaffinity = 3
            else:
                spec.delete(geom)
        add_load(spec, robot)
        site = spec.worldbody.add_body(name="kcare/site", mocap=True)
        pieces = []
        for name, box in static_map.solids:
            parts = _bin_sides(box) if setup.site.kind(name) == "bin" else [box]
            for part in static_map.fronts[name].shell() if name in static_map.fronts else parts:
                size = 2 * part.grown(static_map.position_error(name)).half_size
                where = {"pos": part.centre, "quat": yaw_quaternion(part.pose.yaw)}
                geom = site.add_geom(**geom_arguments("box", size), **where, density=0)
                geom.contype, geom.conaffinity = 0, 2
                pieces.append((geom, name))
        floor = spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=(0, 0, 1))
        floor.contype, floor.conaffinity = 0, 2
        self.shape, self._base_stopping_s = Shape(robot, spec), stopping_s(robot.base)
        model = self.shape.model
        self._site = model.body(site.name).id
        self._of_site = model.geom_bodyid == self._site
        self._names = [model.body(body).name for body in model.geom_bodyid]
        self._names[self.shape.load], self._names[floor.id] = "the load", THE_FLOOR
        self._of_place = np.arange(model.ngeom) == floor.id
        for geom, name in pieces:
            self._names[geom.id], self._of_place[geom.id] = name, name in setup.site.places
        model.geom_margin[:] = model.body_margin[:] = NOTICED_M / 2

    def sweep(
        self,
        resource: Resource,
        segment: Trajectory,
        now: float,
        situation: Situation,
        beside: Trajectory | None = None,
    ) -> Sweep:
        """Return the sweep of a segment from `now` on, for at most MAX_SEGMENT_S.

        Other joints stand as in `situation`, except those that follow the trajectory `beside`.
        """
        shape = self.shape
        shape.carry(situation.held)
        shape.kinematics.move(shape.robot.joints, situation.joints)
        seen_from_base = situation.pose.inverse()
        self._driven = situation.speed * self._base_stopping_s
        self._place_site(seen_from_base, situation.doubt + self._driven)
        pose = partial(self._pose, resource, segment, beside, now)
        sweep = pose(min(end_stamp(segment) - now, MAX_SEGMENT_S))
        while (step := sweep.speeds.max() * sweep.step_s) > LONGEST_STEP_M:
            span = sweep.path.times[-1] * 0.9 * LONGEST_STEP_M / step
            sweep = replace(pose(span), whole=False)
        return sweep

    def _place_site(self, pose: Pose2D, doubt: float) -> None:
        model, data, self._doubt = self.shape.model, self.shape.data, doubt
        data.mocap_pos[0], data.mocap_quat[0] = (pose.x, pose.y, 0), yaw_quaternion(pose.yaw)
        model.geom_margin[self._of_site] = model.body_margin[self._site] = NOTICED_M / 2 + doubt

    def _pose(
        self,
        resource: Resource,
        segment: Trajectory,
        beside: Trajectory | None,
        now: float,
        span: float,
    ) -> Sweep:
        shape, times = self.shape, np.linspace(0, span, POSES)
        model, data, geoms = shape.model, shape.data, shape.moved(resource)
        path = Trajectory(now, segment.names, times, *sample(segment, now + times))
        positions, rotations = np.empty((POSES, len(geoms), 3)), np.empty((POSES, len(geoms), 9))
        tool, tool_id = np.empty((POSES, 3)), model.body(shape.robot.arm.tool_frame).id
        moving, gaps = set(geoms.tolist()), dict[tuple[int, int], Array]()
        names, poses = segment.names, path.positions
        if beside:
            names, poses = names + beside.names, np.hstack([poses, sample(beside, now + times)[0]])
        for index, joints in enumerate(poses):
            shape.kinematics.move(names, joints)
            mujoco.mj_collision(model, data)
            positions[index], rotations[index] = data.geom_xpos[geoms], data.geom_xmat[geoms]
            tool[index] = data.xpos[tool_id]
            for pair, gap in zip(data.contact.geom.tolist(), data.contact.dist, strict=True):
                part, other = pair if pair[0] in moving else pair[::-1]
                if part in moving:
                    found = gaps.setdefault((part, other), np.full(POSES, NOTICED_M))
                    found[index] = min(found[index], gap - self._doubt * self._of_site[other])
        proximities = tuple(
            Proximity(
                self._names[part],
                self._names[other],
                shape.is_hand[part] and self._of_place[other],
                part == shape.load,
                found,
                self._driven * self._of_site[other],
            )
            for (part, other), found in gaps.items()
        )
        hulls = shape.hulls(geoms, positions, rotations)
        load = geoms.tolist().index(shape.load) if shape.load in moving else None
        balls, radii, _ = shape.balls(resource, hulls)
        pointing, hand = data.xmat[tool_id, 2::3].copy(), shape.is_hand[geoms]
        return Sweep(path, True, tool, pointing, hulls, hand, load, balls, radii, proximities)


def _bin_sides(box: Box) -> list[Box]:
    return [replace(box, top=box.bottom + BIN_WALL_M), *box.sides(BIN_WALL_M)]
