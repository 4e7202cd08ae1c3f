"""What the simulated robot senses of its own motion, with noise."""

import math
from typing import Any

import numpy as np

from kcare_core.comms import ports
from kcare_core.comms import signals as s
from kcare_core.comms.bus import Bus
from kcare_core.config.drivers import JointSource
from kcare_core.config.robot import RobotConfig
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Pose2D, transform, wrap
from kcare_sim.hardware.drivers import WheelDriver
from kcare_sim.hardware.faults import Faults, FaultyPublisher
from kcare_sim.scene.build import Scene

JOINT_NOISE = np.array([[2e-5], [5e-4], [0.05]])
"""Standard deviations of position, velocity and effort."""
MODEL_ERROR = 0.04
"""The effort that each joint of the arm reports is off by up to this share, fixed by the seed."""
FRICTION, EFFORT_NOISE = 0.003, 0.0003
"""The friction of a joint's gears and the noise of a reading, as shares of its highest effort."""
PRESLIDING = 5e-4
"""A joint moves this far before its friction has fully turned against it."""
WHEEL_SCALE_ERROR = 0.005
SLIPS_PER_M, SLIPPING = 1.0, 0.5
"""A wheel that slips turns further than it moves, by the share SLIPPING."""
POSE_NOISE = np.array([0.008, 0.008, math.radians(0.3)])
POSE_NOISE_MEMORY_S = 4.0
CAUGHT_M, CAUGHT_RAD = 0.5, 0.4


def true_pose(scene: Scene, robot: RobotConfig) -> Pose2D:
    """Return the base's true pose in the map."""
    base = scene.data.body(robot.base.frame)
    return Pose2D(base.xpos[0], base.xpos[1], math.atan2(base.xmat[3], base.xmat[0]))


class Sensors:
    """Publishes noisy joint states, odometry, localisation and TF frames."""

    def __init__(
        self,
        bus: Bus,
        scene: Scene,
        setup: Setup,
        wheels: WheelDriver,
        rng: np.random.Generator,
        faults: Faults,
    ) -> None:
        robot, drivers = setup.robot, setup.robot.drivers
        self._scene, self._robot, self._wheels, self._rng = scene, robot, wheels, rng
        self._faults, self._tf = faults, bus.publisher(ports.TF)
        self._localizes = setup.settings.localization == "drivers"

        def sensor(topic: ports.Topic[Any]) -> FaultyPublisher:
            return FaultyPublisher(bus.publisher(topic), topic.name, faults)

        self._names = (*robot.joints, robot.base.left_wheel, robot.base.right_wheel)
        sources = drivers.joint_states or {ports.JOINT_STATES.name: JointSource(joints=self._names)}
        self._sources = [
            (sensor(ports.joint_source(name)), source, [*map(self._names.index, source.joints)])
            for name, source in sources.items()
        ]
        self._odometry = sensor(ports.ODOMETRY) if drivers.odometry else None
        self._pose = sensor(ports.POSE) if setup.drivers_publish_pose else None
        self._positions = np.array([scene.model.joint(name).qposadr[0] for name in self._names])
        self._dofs = np.array([scene.model.joint(name).dofadr[0] for name in self._names])
        self._motors = np.array([scene.model.actuator(name).id for name in self._names])
        model = scene.model
        self._tree = [
            (model.body(model.body_parentid[link]).name, model.body(link).name)
            for link in np.flatnonzero(model.body_rootid == model.body(robot.base.frame).id)[1:]
        ]
        """Each link of the robot, after its parent."""
        self._strengths = np.array([robot.limits[name].effort for name in robot.arm.joints])
        self._gears = rng.spawn(1)[0]
        self._gains = 1 + self._gears.uniform(-MODEL_ERROR, MODEL_ERROR, len(self._strengths))
        self._friction = self._gears.uniform(-1, 1, len(self._strengths))
        self._arm = scene.data.qpos[self._positions[: len(self._strengths)]]
        self._wheel_scale = 1 + rng.normal(0, WHEEL_SCALE_ERROR, 2)
        self._travel, self._odom, self.odometry_error = wheels.travel(), Pose2D(), 0.0
        self.slip_m, self._slip_left_m = 0.0, 0.0
        """The longest slip, and the rest of the present one, which is negative on the left."""
        bus.subscribe(ports.INITIAL_POSE, self._relocalise)
        self._error, self._error_stamp = rng.normal(0, POSE_NOISE), -math.inf

    def read_joints(self, stamp: float) -> None:
        data = self._scene.data
        true = (
            data.qpos[self._positions],
            data.qvel[self._dofs],
            data.actuator_force[self._motors],
        )
        noisy = JOINT_NOISE * self._rng.standard_normal((3, len(self._names))) + true
        count = len(self._strengths)
        noisy[2, :count] = self._as_measured(noisy[2, :count], true[0][:count])
        for publisher, source, columns in self._sources:
            values = noisy[:, columns]
            for row, kind in enumerate(("velocity", "effort"), 1):
                if kind not in source.reports:
                    values[row] = np.nan
            publisher.publish(s.JointState(stamp, source.joints, *values))

    def _as_measured(self, efforts: Array, positions: Array) -> Array:
        """Return the arm's efforts as the currents of geared motors show them."""
        moved, self._arm = positions - self._arm, positions
        self._friction = (self._friction + moved / PRESLIDING).clip(-1, 1)
        noise = EFFORT_NOISE * self._gears.standard_normal(len(efforts))
        return efforts * self._gains + self._strengths * (FRICTION * self._friction + noise)

    def read_base(self, stamp: float) -> None:
        travel, scale = self._wheels.travel(), self._wheel_scale + self.odometry_error
        (ahead, turn), self._travel = ((travel - self._travel) * scale).tolist(), travel
        turn += self.odometry_error * ahead
        ahead, turn = self._slipping(ahead, turn)
        self._odom = self._odom.compose(Pose2D(ahead, ahead * turn / 2, turn))
        linear, angular = (self._wheels.velocity() * scale).tolist()
        if self._odometry:
            frame = self._robot.base.frame
            self._odometry.publish(s.Odometry(stamp, frame, self._odom, linear, angular))
        # Localisation errs in a way that wanders slowly. A stamp can go back, if only by rounding.
        kept = math.exp(-abs(stamp - self._error_stamp) / POSE_NOISE_MEMORY_S)
        self._error = kept * self._error + math.sqrt(
            1 - kept**2
        ) * POSE_NOISE * self._rng.standard_normal(3)
        self._error_stamp = stamp
        x, y, yaw = (self._error + true_pose(self._scene, self._robot)).tolist()
        estimate = Pose2D(x, y, wrap(yaw)).compose(self._faults.pose_error)
        if self._pose:
            self._pose.publish(s.PoseEstimate(stamp, estimate))
        if self._tf.wanted:
            self._publish_frames(stamp, estimate)

    def _slipping(self, ahead: float, turn: float) -> tuple[float, float]:
        """Return a step of the base as the wheels show it, if one of them slips."""
        if self.slip_m and self._rng.random() < SLIPS_PER_M * abs(ahead):
            self._slip_left_m = self._rng.uniform(-self.slip_m, self.slip_m)
        most_m = SLIPPING * abs(ahead)
        slipped_m = min(max(self._slip_left_m, -most_m), most_m)
        self._slip_left_m -= slipped_m
        way = math.copysign(1, ahead)
        return ahead + way * abs(slipped_m) / 2, turn + way * slipped_m / self._wheels.track_m

    def _relocalise(self, guess: s.PoseGuess) -> None:
        """Take in a pose guess. As with a particle filter, only one near the truth finds it."""
        off = true_pose(self._scene, self._robot).inverse().compose(guess.pose)
        if math.isfinite(sum(off)):
            found = math.hypot(off.x, off.y) < CAUGHT_M and abs(off.yaw) < CAUGHT_RAD
            self._faults.pose_error = Pose2D() if found else off

    def _publish_frames(self, stamp: float, estimate: Pose2D) -> None:
        """Publish the frames that localisation, the base driver and robot_state_publisher would."""
        base = self._robot.base.frame
        correction = (s.MAP_FRAME, s.ODOM_FRAME, estimate.compose(self._odom.inverse()).matrix())
        above = [*[correction] * self._localizes, (s.ODOM_FRAME, base, self._odom.matrix())]
        frames = [
            *(above if self._odometry else [(s.MAP_FRAME, base, estimate.matrix())]),
            *((a, b, np.linalg.inv(self._frame(a)) @ self._frame(b)) for a, b in self._tree),
        ]
        self._tf.publish(s.Frames(tuple(s.Transform(stamp, *frame) for frame in frames)))

    def _frame(self, link: str) -> Array:
        body = self._scene.data.body(link)
        return transform(body.xpos, body.xmat.reshape(3, 3))
