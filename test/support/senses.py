"""A rig for testing the safety monitor's senses on their own."""

import math
from functools import cache

import mujoco
import numpy as np

from kcare_core.comms.signals import Image, JointState, Odometry, PoseEstimate, Scan
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Box, Pose2D, apply
from kcare_core.model.aiming import aim_head
from kcare_core.model.kinematics import Kinematics
from kcare_core.model.shapes import yaw_quaternion
from kcare_sim.hardware.camera_noise import noisy_depth
from kcare_sim.hardware.rendering import SEEN
from kcare_sim.scene.build import build_scene
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.scene.parts import SOLID, WALL, body_name
from kcare_sim.scene.props import PROPS
from kcare_sim.scene.ray_casting import RayCamera, cast
from kcare_sim.world.file import World
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.geometry.sweep import Sweeper
from safety_monitor.senses.senses import Senses
from support.lockstep import KAAIR

OPEN = Pose2D(2.0, 2.6, 0)
PIT = Box(Pose2D(6.6, 3.9), 0.6, 0.6, -0.3, 0.0)
STEP_S = 0.1


@cache
def _models():
    setup, away = Setup(Settings()), {"visitor": Pose2D(30, 30)}
    bare = World(things={})
    overrides = SceneOverrides(
        OPEN, standing=away, props=(*PROPS,), pit=PIT, exact=True, world=bare
    )
    scene, static_map = build_scene(setup, overrides), StaticMap(setup)
    lenses = {
        name: RayCamera(
            scene.model, c.coarse_depth.width, c.coarse_depth.height, c.horizontal_fov, SEEN
        )
        for name, c in KAAIR.cameras
    }
    return scene.model, static_map, Sweeper(setup, static_map).shape, lenses, Kinematics(KAAIR)


class SensesRig:
    """Feeds the monitor's senses with readings of a home in which the test places everything."""

    def __init__(self, pose=OPEN, **settings):
        self.model, static_map, shape, self._lenses, self.kinematics = _models()
        shape.carry(None)
        setup = Setup(Settings(**settings))
        self.senses = Senses(setup, StaticMap(setup) if setup.is_touring else static_map, shape)
        self.data, self.rng, self.now = mujoco.MjData(self.model), np.random.default_rng(0), 100.0
        self.pose, self.error, self.odom = pose, Pose2D(), Pose2D()
        """The true pose, the error that localisation adds to it, and the odom frame in the map."""
        self.joints = np.array([*KAAIR.arm.poses.stow, 0, 0, 0.05])
        self.speed, self.push, self.beams = 0.0, np.zeros(3), 360
        """`push` is the force that the tool exerts, in the base frame."""
        self.spoil = {}
        """Functions that corrupt the `scan`, `head` or `wrist` values. A None result drops them."""
        self.senses.in_use = {"arm"}
        self.aim(1.2, 0, 0)

    def put(self, name, ahead, aside=0.0, yaw=0.0, height=0.0):
        """Place a prop at a pose relative to the robot."""
        pose, index = self.pose.compose(Pose2D(ahead, aside, yaw)), self._mocap(name)
        self.data.mocap_pos[index] = pose.x, pose.y, height
        self.data.mocap_quat[index] = yaw_quaternion(pose.yaw)

    def aim(self, *point):
        """Aim the head at a point in the base frame."""
        self.joints[-3:-1] = aim_head(self.kinematics, np.array(point, float))

    @property
    def tool(self):
        return self.kinematics.tool(self.joints[:-3])[:3, 3]

    def in_base(self, *point):
        return apply(self.pose.inverse().matrix(), np.array(point))

    def look(self, seconds=0.3):
        """Feed and process readings of every sensor for `seconds`, and return the situation."""
        for _ in range(round(seconds / STEP_S)):
            self.read()
            for _ in self.senses.work():
                pass
        return self.senses.situation(self.now)

    def read(self):
        """Advance the clock one step, and deliver a reading of every sensor."""
        senses, data, self.now = self.senses, self.data, self.now + STEP_S
        now, free = self.now, self.model.body(KAAIR.base.frame).jntadr[0]
        data.joint(free).qpos = *self.pose[:2], 0, *yaw_quaternion(self.pose.yaw)
        for name, position in zip(KAAIR.joints, self.joints, strict=True):
            data.joint(name).qpos = position
        for follower, leader in zip(self.model.eq_obj1id, self.model.eq_obj2id, strict=True):
            data.joint(follower).qpos = data.joint(leader).qpos
        mujoco.mj_kinematics(self.model, data)
        for late_s in (0.08, 0.06, 0.04, 0.02, 0):
            senses.read_joints(self._joint_state(now - late_s), now)
        wheels = self.odom.inverse().compose(self.pose)
        senses.read_odometry(Odometry(now, KAAIR.base.frame, wheels, self.speed, 0.0), now)
        senses.read_pose(PoseEstimate(now, self.pose.compose(self.error)), now)
        if (ranges := self.spoil.get("scan", np.asarray)(self._ranges())) is not None:
            senses.read_scan(Scan(now, "", -math.pi, math.tau / self.beams, 0.15, 12, ranges), now)
        for name, camera in KAAIR.cameras:
            eye = data.body(camera.frame)
            depth = self._lenses[name].depth(data, eye.xpos, eye.xmat.reshape(3, 3), 9.0)
            depth = self.spoil.get(name, np.asarray)(noisy_depth(depth, camera, self.rng))
            if depth is not None:
                senses.read_depth(name, Image(now, camera.frame, depth), now)

    def _joint_state(self, stamp):
        kinematics, arm = self.kinematics, KAAIR.arm
        kinematics.move(KAAIR.joints, self.joints)
        pushing = self.push @ kinematics.jacobian(arm.tool_frame, arm.joints)[:3]
        efforts = np.pad(kinematics.gravity(arm.joints) + pushing, (0, 3))
        return JointState(stamp, KAAIR.joints, self.joints.copy(), 0 * self.joints, efforts)

    def _ranges(self):
        angles = np.linspace(-math.pi, math.pi, self.beams, endpoint=False)
        lidar = self.data.body(KAAIR.lidar.frame)
        beams = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
        beams = beams @ lidar.xmat.reshape(3, 3).T
        ranges = cast(self.model, self.data, lidar.xpos, beams, (SOLID, WALL), 12)[0]
        return ranges + self.rng.normal(0, 0.005, self.beams)

    def _mocap(self, name):
        return self.model.body(body_name(name)).mocapid[0]


def nearest(points, *spot):
    """Return the distance from `spot` to the nearest point, or infinity if there is none."""
    return np.linalg.norm(points[:, : len(spot)] - spot, axis=1).min(initial=np.inf)
