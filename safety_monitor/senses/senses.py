"""Combining all the sensor readings into a Situation."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.safety_reasons import LYING, PRESSED
from kcare_core.comms.signals import (
    CameraInfo,
    Image,
    JointState,
    Odometry,
    Places,
    PoseEstimate,
    Scan,
)
from kcare_core.config.robot import Resource
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Box, Pose2D, apply
from safety_monitor.geometry.shape import Shape
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.senses import lidar
from safety_monitor.senses.cloud import LET_GO, LOOSE, OBJECT
from safety_monitor.senses.departures import JUST_S, LATELY_S
from safety_monitor.senses.depth import LET_GO_M, DepthSense
from safety_monitor.senses.effort import Effort
from safety_monitor.senses.floor_things import hidden_by_things
from safety_monitor.senses.floor_watch import FloorWatch
from safety_monitor.senses.grip import GripDetector
from safety_monitor.senses.health import SensorHealth
from safety_monitor.senses.legs import LAP_M
from safety_monitor.senses.load import LoadEstimator
from safety_monitor.senses.proprioception import Proprioception
from safety_monitor.senses.seats import Seats
from safety_monitor.senses.spatial_hash import first_in_each, keys
from safety_monitor.senses.view import Optics
from safety_monitor.situation import Held, JointFeedback, People, Situation

FRESH_S, SHOWN_CELL_M = 5.0, 0.06
LINTEL_M = 1.9
"""The base need not go round what is higher than this, such as the top of a doorway."""
RESTING_PERIOD_S = 0.45
"""How often a camera's images are looked at while nothing that it guards is in use."""
MOVING_M_S = 0.005
SHIN_M = 0.55
"""How far a foot may be stretched from where its leg crosses the scan."""
IDLE_EFFORT_PERIOD_S = 0.1
"""How often the force on an arm that is not in use is read."""
UNPLACED_IMAGES = 6
"""This many images of a camera may wait for the joint state of their moment."""


class Senses:
    """The monitor's sensor processing, which is the SensorSource of the mux.

    Readings are taken in at once. `work` processes them, and yields about every millisecond.
    """

    assisting = False
    """Whether the robot moves after a call for help."""

    def __init__(self, setup: Setup, static_map: StaticMap, shape: Shape) -> None:
        self._robot, self._static_map, self._shape = setup.robot, static_map, shape
        self.body, self._effort = Proprioception(setup.robot), Effort(setup.robot)
        self._load, cautious = LoadEstimator(setup, static_map), setup.settings.mode == "cautious"
        self._doubted = [
            name for name, each in setup.robot.cameras if cautious and not each.measured
        ]
        self._waiting: dict[str, partial[Iterator[None]]] = {}
        self._unplaced = {
            name: deque[tuple[float, Array]](maxlen=UNPLACED_IMAGES)
            for name, _ in setup.robot.cameras
        }
        self._grip, self._seats = GripDetector(setup.robot), Seats(setup.site)
        self._moves_head, self._felt = setup.settings.mode != "shadow", -math.inf
        self._optics = {name: Optics(camera) for name, camera in setup.robot.cameras}
        self._pushback: tuple[Array, float] = np.empty(0), 0.0
        self._cords = np.empty((0, 3))
        self._start_afresh()
        self.in_use: set[Resource] = set()
        self.stop_input_fault = ""
        """Why a stop input cannot be trusted, if one cannot."""
        self.grip_command: float | None = None
        """Where the gripper's joint is sent to now, if the monitor has ever sent it."""

    def _start_afresh(self) -> None:
        self._resets = self.body.resets
        self._lidar = lidar.LidarSense(self._shape, self._static_map, self.body)
        self._depth_sense = DepthSense(
            self._shape,
            self._static_map,
            self.body,
            self._lidar,
            self._load,
            self._optics,
            self._seats,
            self._doubted,
        )
        self._waiting.clear()
        for images in self._unplaced.values():
            images.clear()

    def read_joints(self, state: JointState, now: float) -> None:
        if self.body.read_joints(state, now) and self._lidar.stamp > -math.inf:
            self._place_images()
            self._update_grip(self.body.states[-1])
            due = abs(state.stamp - self._felt) >= IDLE_EFFORT_PERIOD_S
            if due or "arm" in self.in_use or self._offering:
                base_moving, self._felt = self._base_speed() > MOVING_M_S, state.stamp
                extra, force, weight = self._effort.read(
                    self.body.states, base_moving, self._load.holding
                )
                self._pushback = extra, force
                self._load.support.record_force(state.stamp, self._effort.exerted)
                if weight is not None:
                    self._load.weigh(weight)

    def read_odometry(self, odometry: Odometry, now: float) -> None:
        self.body.read_odometry(odometry, now)
        if self.body.resets != self._resets:
            self._start_afresh()
        if self.body.odometry:
            base, legs = self.body.odometry[-1].pose, self._lidar.legs
            self.floor_watch.move(base, now)
            away = np.hypot(*(legs.points[legs.walking] - base[:2]).T)
            if (away < self._robot.base.radius + SHIN_M).any():
                self.floor_watch.disturb(now)

    @property
    def floor_watch(self) -> FloorWatch:
        return self._depth_sense.floor_watch

    @property
    def _offering(self) -> bool:
        """Whether a hand may come for the load."""
        return self._load.holding and "base" not in self.in_use

    def read_pose(self, estimate: PoseEstimate, now: float) -> None:
        self.body.read_pose(estimate, now)

    def read_scan(self, scan: Scan, now: float) -> None:
        if (read := self._lidar.admit(scan, now)) and not self._proprioception_fault(now):
            self._waiting["scan"] = partial(self._lidar.process, read)

    def read_info(self, camera: str, info: CameraInfo) -> None:
        self._optics[camera].info = info

    def read_depth(self, camera: str, image: Image, now: float) -> None:
        depth = self._depth_sense.admit(camera, image, now)
        guarded = self.in_use - ({"base", "head"} if camera == "wrist" else set())
        due = (
            guarded
            or self._offering
            or image.stamp - self._depth_sense.stamps[camera] > RESTING_PERIOD_S
        )
        if (
            depth is not None
            and due
            and self._lidar.stamp > -math.inf
            and not self._proprioception_fault(now)
        ):
            self._unplaced[camera].append((image.stamp, depth))
            self._place_images()

    def _place_images(self) -> None:
        """Queue each camera's newest image for which the joint positions are known.

        With the joints of another moment, the robot's own arm would pass for a person.
        """
        for camera, images in self._unplaced.items():
            placed = [index for index, (stamp, _) in enumerate(images) if self.body.places(stamp)]
            if placed:
                newest = [images.popleft() for _ in range(placed[-1] + 1)][-1]
                self._waiting[camera] = partial(self._depth_sense.process, camera, *newest)

    def read_people(self, people: Places, now: float) -> None:
        """Take in people from the robot's own tracker. Raises ValueError for an unknown frame."""
        if self.body.odometry:
            self._lidar.read_people(people, now)

    def read_cords(self, cords: Places) -> None:
        """Take in all the cords that vision knows of, in the map."""
        self._cords = np.insert(cords.points, 2, 0, axis=1)

    @property
    def busy(self) -> bool:
        """Whether a scan or an image waits for `work`."""
        return bool(self._waiting)

    def work(self) -> Iterator[None]:
        """Process the scans and images that wait, yielding between the steps."""
        while self._waiting:
            resets = self._resets
            for _ in self._waiting.pop(next(iter(self._waiting)))():
                yield
                if resets != self._resets:
                    break
            yield

    def sensor_fault(self, resource: Resource, now: float) -> Failure | None:
        """Return why a resource cannot be moved safely, if a sensor that guards it is out."""
        if joints := self.body.joint_health.sensor_fault(now):
            return Failure(Code.HW_FAULT, joints)
        if resource == "head":  # It can reach only the robot, and may have to look elsewhere.
            return None
        if resource == "arm" and self._static_map.is_blank:
            return Failure(Code.PRECONDITION, "with no map, nothing keeps the arm off the walls")
        if proprioception_fault := self._proprioception_fault(now) or self.stop_input_fault:
            return Failure(Code.HW_FAULT, proprioception_fault)
        cameras = ["head"] if resource == "base" else ["head", "wrist"]
        for health in (self._lidar.health, *(self._depth_sense.health[name] for name in cameras)):
            if problem := health.sensor_fault(now):
                return Failure(Code.PERCEPTION_UNAVAILABLE, problem)
        if unready := self._unready():
            return Failure(Code.PERCEPTION_UNAVAILABLE, unready)
        return None

    @property
    def lost(self) -> str:
        return self._lidar.fit.lost

    @property
    def lacks(self) -> list[str]:
        """The senses of touch that the robot does not have."""
        return ["bumper"] * (not self._robot.safety.bumpers) + ["force sensing"] * (not self._feels)

    @property
    def _feels(self) -> bool:
        states, count = self.body.states, len(self._robot.arm.joints)
        return not states or bool(np.isfinite(states[-1].efforts[:count]).all())

    def legs(self) -> Array:
        """Return the positions of people's legs in the map, (n, 2), nearest first."""
        to_map, legs = self._lidar.odom.matrix(), self._lidar.legs.points
        base = self.body.odometry[-1].pose if self.body.odometry else Pose2D()
        legs = legs[np.hypot(*(legs - base[:2]).T).argsort()]
        return legs @ to_map[:2, :2].T + to_map[:2, 3]

    def on_floor(self) -> Array:
        """Return what the base must go round and the site does not have, (n, 3) in the map.

        It is the top of what depth shows, nearest first. With no map, tables and steps are too.
        """
        cloud = self._depth_sense.cloud
        points = cloud.points[self._static_map.is_blank | (cloud.kinds == LOOSE)]
        points = points[points[:, 2] < LINTEL_M]
        points = points[np.argsort(-points[:, 2])]
        points = points[first_in_each(keys(points[:, :2], SHOWN_CELL_M))]
        points = points[np.hypot(*(points[:, :2] - self.body.odometry[-1].pose[:2]).T).argsort()]
        points = apply(self._lidar.odom.matrix(), points)
        return points[~self._static_map.at_chair(points)]

    def lying(self) -> Array:
        """Return the points (n, 2) in the map of whoever may be lying on the floor."""
        points = self._depth_sense.cloud.points[self._depth_sense.cloud.lying]
        points = points[first_in_each(keys(points[:, :2], 2 * SHOWN_CELL_M))]
        return apply(self._lidar.odom.matrix(), points)[:, :2]

    @property
    def furniture(self) -> list[Box]:
        """What people have confirmed as furniture, in the map."""
        return self._lidar.furniture.boxes

    def confirm_furniture(self, box: Box) -> None:
        """Stop taking what was shown in a box of the map for a person. Raises Failure."""
        self._lidar.furniture.confirm(box)

    def propose_furniture(self, box: Box) -> None:
        """Note what is in a box of the map, as a person is shown it. Raises Failure."""
        if self.lost:
            raise Failure(Code.LOST, self.lost)
        cloud = self._depth_sense.cloud
        loose, lying = cloud.points[cloud.kinds == LOOSE], cloud.points[cloud.lying]
        self._lidar.furniture.propose(box, self._lidar.odom, loose, lying)

    def hand_at_load(self, now: float) -> bool:
        return self._load.support.touched(now)

    def hand_felt(self, now: float) -> bool:
        """Whether a hand has taken the load's weight, even if the load hides it."""
        return self._load.is_lightened(now)

    def warnings(self, now: float) -> tuple[str, ...]:
        """Return what is wrong now: sensor faults, a fallen person, a high force or a lost pose."""
        healths = (*self._body_healths(), self._lidar.health, *self._depth_sense.health.values())
        found = [health.sensor_fault(now) for health in healths] + [self.stop_input_fault]
        found = found if any(found) else [self._unready()]
        # From a wrong pose, the foot of any furniture looks like a body.
        found += [LYING] * bool(self._depth_sense.cloud.lying.any() and not self.lost)
        found += [PRESSED] * (self._pushback[1] > self._robot.safety.contact_force)
        return (*filter(None, found), *([f"lost: {self.lost}"] if self.lost else []))

    def held(self, now: float) -> Held | None:
        return self._load.held(now)

    def joint_feedback(self) -> JointFeedback:
        """Return the latest joint positions and force. There must have been a joint state."""
        state = self.body.states[-1]
        return JointFeedback(state.stamp, state.positions, *self._pushback)

    def situation(self, now: float) -> Situation:
        """Return all that the checks know at `now`. There must have been a joint state."""
        joints, held = self.body.joints_at(now), self._load.held(now)
        if not self.body.odometry:
            return Situation(joints, held=held, lost=True)
        base, scan, cloud = self.body.base_at(now), self._lidar, self._depth_sense.cloud
        to_base, legs = base.inverse().matrix(), self._lidar.legs
        touched = self.hand_at_load(now)
        if held and (touched or "gripper" in self.in_use):
            self._shape.kinematics.move(self._robot.joints, joints)
            tool = self._shape.kinematics.frame(self._robot.arm.tool_frame)
            to_map = scan.odom.compose(base).matrix() @ tool @ held.in_tool
            underside = apply(to_map, held.half_size * (0, 0, -1))
            if self._static_map.bears(underside) and not self._seats.over_furniture(underside):
                held = replace(held, supported=True)
            held = replace(
                held, touched=touched and not self._static_map.among_objects(underside[None])[0]
            )
        if held and (front := self._load.front):
            here = scan.odom.compose(base)
            track, case = apply(here.inverse().matrix(), front.track), front.case.seen_from(here)
            held = replace(held, track=track, front=replace(front, case=case))
        points = apply(to_base, cloud.points)
        objects = (cloud.kinds <= OBJECT) & ~cloud.moving(now) | cloud.things
        pose = scan.odom.compose(base)
        let_go = cloud.kinds == LET_GO
        on_place = self._static_map.among_objects(apply(scan.odom.matrix(), cloud.points[let_go]))
        # Where no trunk is, only a lap could be, and there is none in a table's top.
        in_map = apply(scan.odom.matrix(), legs.columns)
        possible = (in_map[:, 2] > LAP_M) | self._static_map.open_floor(in_map)
        possible &= ~hidden_by_things(legs.columns, cloud.points[cloud.things])
        people = People(
            legs.points @ to_base[:2, :2].T + to_base[:2, 3],
            legs.walking,
            apply(to_base, legs.columns[possible]),
            points[cloud.bodies],
            cloud.heads[cloud.bodies],
            now - cloud.stamps[cloud.bodies] < FRESH_S,
            points[cloud.lying],
            apply(pose.inverse().matrix(), self._seats.columns(np.array(pose[:2]), now)),
            np.vstack([points[cloud.pets], apply(pose.inverse().matrix(), self._static_map.bins)]),
            apply(to_base, self._depth_sense.departures.places(now, JUST_S)),
            apply(to_base, self._depth_sense.departures.places(now, LATELY_S)),
        )
        return Situation(
            joints,
            pose,
            scan.fit.doubt,
            bool(scan.fit.lost),
            self._base_speed(),
            apply(to_base, scan.echoes),
            points[~objects & ~cloud.bodies],
            points[objects & ~cloud.bodies],
            apply(to_base, self._depth_sense.unseen(now)),
            self._depth_sense.seen_floor(base, now),
            people,
            held,
            scan.echoless,
            self.floor_watch.looked if self._moves_head else "around",
            self._feels,
            points[let_go][~on_place],
            self.assisting,
            apply(pose.inverse().matrix(), self._cords),
        )

    def _unready(self) -> str:
        looked = min(self._lidar.stamp, self._depth_sense.stamps["head"]) > -math.inf
        return "" if looked else "the monitor has yet to look around"

    def _body_healths(self) -> tuple[SensorHealth, ...]:
        return self.body.joint_health, self.body.wheel_health, self.body.pose_health

    def _proprioception_fault(self, now: float) -> str:
        return next(filter(None, (health.sensor_fault(now) for health in self._body_healths())), "")

    def _base_speed(self) -> float:
        wheels = self.body.odometry[-1]
        return abs(wheels.linear) + abs(wheels.angular) * self._robot.base.radius

    def _update_grip(self, state: JointState) -> None:
        robot, load = self._robot, self._load
        load.width = self._grip.width(state)
        if load.holding == self._grip.holds(state, self.grip_command, load.holding):
            return
        self._shape.kinematics.move(robot.joints, state.positions)
        tool = self._shape.kinematics.frame(robot.arm.tool_frame)
        tool, cloud = self.body.base_at(state.stamp).matrix() @ tool, self._depth_sense.cloud
        if load.holding:
            self._depth_sense.let_go = state.stamp, load.hull(tool)
            load.let_go()
        else:
            odom = None if self.lost else self._lidar.odom
            load.take(state.stamp, tool, odom, cloud.points[cloud.bodies])
            cloud.keep(~load.hull(tool).cover(cloud.points, LET_GO_M / 2) | (cloud.kinds > OBJECT))
            self._depth_sense.forget_front()
        self._shape.carry(load.held(state.stamp))
