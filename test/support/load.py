"""A rig for the monitor's load estimator, with plain shapes on the workbench's table."""

from functools import cache

import mujoco
import numpy as np

from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D, apply, transform
from kcare_sim.scene.ray_casting import RayCamera
from safety_monitor.geometry.shape import Hulls
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.senses.approach import Shot
from safety_monitor.senses.load import LoadEstimator
from safety_monitor.senses.view import DepthView, Lens

SPOT = np.array([1.9, 2.55, 0.74])
"""The point on the table that shapes are relative to. The fingers close along x."""
DOWN = np.array([(0, 1, 0), (1, 0, 0), (0, 0, -1.0)]).T
LEVEL = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0.0)]).T
WRIST = transform((0.055, 0, -0.1345), np.array([(0, 1, 0), (-1, 0, 0), (0, 0, 1.0)]).T)
NOBODY = np.empty((0, 3))


@cache
def workbench():
    setup = Setup(Settings(site="workbench"))
    return setup, StaticMap(setup)


def block(size, x=0.0, y=0.0, z=0.0):
    """Return a shape of one box, as [(centre, half size)], whose underside is at `z`."""
    return [(np.array([x, y, z + size[2] / 2]), np.array(size) / 2)]


def vessel(across, height, wall=0.004):
    """Return the shape of an open box that has one wall at `SPOT` and extends towards +x."""
    middle, side = (across - wall) / 2, (wall, across, height)
    return [
        *block(side),
        *block(side, 2 * middle),
        *block((across, wall, height), middle, middle),
        *block((across, wall, height), middle, -middle),
        *block((across, across, wall), middle),
    ]


def _head():
    eye = SPOT + np.array([0.15, -0.65, 0.55])
    ahead = (SPOT - eye) / np.linalg.norm(SPOT - eye)
    right = np.cross(ahead, (0, 0, 1))
    right /= np.linalg.norm(right)
    return transform(eye, np.column_stack([right, np.cross(ahead, right), ahead]))


class LoadRig:
    """Feeds a `LoadEstimator` with depth images of a thing being grasped and carried.

    With `dark`, the thing itself gives no depth readings.
    """

    def __init__(self, thing, beside=(), dark=False):
        setup, self.static_map = workbench()
        self.load, self.cameras = LoadEstimator(setup, self.static_map), dict(setup.robot.cameras)
        self.thing, self.dark, self.stamp = list(thing), dark, 0.0
        self.rng, self.people = np.random.default_rng(0), NOBODY
        spec = mujoco.MjSpec()
        parts = {
            "thing": thing,
            "rest": [*beside, *block((1.1, 0.6, 0.04), 0, 0.05, -0.04)],
            "room": [*block((9, 9, 0.1), z=-0.84), *block((9, 0.1, 3), y=0.7, z=-0.74)],
            **{name: [(np.zeros(3), half)] for name, half in self._hand_sizes().items()},
        }
        for name, boxes in parts.items():
            body = spec.worldbody.add_body(name=name, mocap=True, pos=SPOT)
            for centre, half in boxes:
                body.add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, pos=centre, size=half)
        self.model = spec.compile()
        self.data = mujoco.MjData(self.model)

    def grasp(self, height, width, turn=DOWN, opening=0.1, pushed=0.0):
        """Come in from 0.25 m back, and close. The fingers push the thing `pushed` along x."""
        self.load.width = opening
        for back in np.linspace(0.25, 0, 11):
            self.tool = transform(SPOT + np.array([pushed, 0, height]) - back * turn[:, 2], turn)
            self.look()
        self.data.mocap_pos[0, 0] += pushed
        self.load.width = width
        self.load.take(self.stamp, self.tool, Pose2D(), self.people)
        self.look()
        return self

    def carry(self, *way):
        """Move the tool and the thing by (x, y, z) metres, looking at each step."""
        for _ in range(steps := round(np.linalg.norm(way) / 0.015)):
            self.tool = transform(self.tool[:3, 3] + np.array(way) / steps, self.tool[:3, :3])
            self.data.mocap_pos[0] += np.array(way) / steps
            self.look()
        return self

    def room(self):
        """Return how far the hull extends past the thing towards -x, -y, -z, +x, +y and +z."""
        hull = self.load.hull(self.tool)
        centre, half = hull.centres[0, 0], np.abs(hull.axes[0, 0]) @ hull.half_sizes[0]
        corners = np.vstack([(middle - size, middle + size) for middle, size in self.thing])
        corners += self.data.mocap_pos[0]
        return np.append(corners.min(axis=0) - centre + half, centre + half - corners.max(axis=0))

    def look(self):
        """Give the estimator one depth image from each camera."""
        self.stamp += 0.2
        aside = self.load.width / 2 + 0.005
        centres = apply(
            self.tool, np.array([(0, 0, -0.087), (0, aside, -0.03), (0, -aside, -0.03)])
        )
        self.data.mocap_pos[3:] = centres
        for quaternion in self.data.mocap_quat[3:]:
            mujoco.mju_mat2Quat(quaternion, self.tool[:3, :3].ravel())
        mujoco.mj_forward(self.model, self.data)
        axes, sizes = np.tile(self.tool[:3, :3], (1, 3, 1, 1)), [*self._hand_sizes().values()]
        hand = Hulls(centres[None], axes, np.array(sizes), np.zeros((3, 3), bool))
        for name, pose in (("head", _head()), ("wrist", self.tool @ WRIST)):
            view = self._view(self.cameras[name], pose)
            points = view.points(3.0)[0]
            points = points[~self.static_map.explains(points) & (points[:, 2] > 0.05)]
            points = points[~hand.cover(points, 0.02)]
            self.load.look(Shot(view, self.tool, hand, np.eye(4)), points, self.people)

    def _view(self, camera, pose):
        size = camera.coarse_depth
        rays = RayCamera(self.model, size.width, size.height, camera.horizontal_fov, [0])
        depth = rays.depth(self.data, pose[:3, 3], pose[:3, :3], 10.0)
        lens = Lens(camera)
        if self.dark:
            met = apply(pose, lens.rays * np.minimum(depth, 9).reshape(-1, 1))
            for centre, half in self.thing:
                on = (np.abs(met - centre - self.data.mocap_pos[0]) < half + 1e-4).all(axis=1)
                depth[on.reshape(depth.shape)] = np.nan
        unread = (depth < camera.min_depth) | (depth > camera.max_depth)
        depth[unread | (self.rng.random(depth.shape) < 0.005)] = np.nan
        depth += (0.0005 + 0.0015 * depth**2) * self.rng.standard_normal(depth.shape)
        return DepthView(lens, self.stamp, depth, pose)

    @staticmethod
    def _hand_sizes():
        finger = np.array([0.012, 0.005, 0.038])
        return {"palm": np.array([0.02, 0.0625, 0.0175]), "left": finger, "right": finger}
