"""From pixels to things in the map."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse, spatial
from scipy.sparse import csgraph

from kcare_core.codes import Code, Failure
from kcare_core.colors import color_name
from kcare_core.comms.messages import Detection, Grasp
from kcare_core.comms.signals import CameraInfo
from kcare_core.comms.views import Mark
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.config.site import SPILL
from kcare_core.frames import Frame
from kcare_core.geometry import Array, apply
from kcare_core.model.kinematics import Kinematics
from vision_bridge.detectors.port import Region
from vision_bridge.fit import fit_upright
from vision_bridge.grasps import grasps_of, pinched

SELF_MARGIN_M = 0.005
SURFACE_M, MISPLACED_M = 0.005, 0.04
"""Points this little above furniture, or this near its sides, are the furniture."""
MAX_REGION_PIXELS = 3000
CLUSTER_CELL_M, CLUSTER_GAP_M = 0.015, 0.045
"""The gap is wider than a finger, which may cut an object's image in two."""
MIN_POINTS = 8
MIN_SPREAD, MAX_SPREAD = 0.4, 1.3
"""How much of an object's width must be seen, and how far beyond its diagonal points may spread."""
FIT_ERROR_M = (0.003, 0.003)
"""An upright fit may be off by the first, plus the second times the square of the distance."""
CLOUD_CELLS = 100
"""A cloud has a point for each cube whose edge is its range over this."""
CLOUD_RANGE_M = 2.0
FLAT_M, SPOT_M, MAX_SPOTS = 0.008, 0.02, 300
COLOR_PIXELS = 50
DOWNWARDS, CENTRED_M = 0.9, 0.02
"""A detector's grasp counts if it is seen from above, and would not leave the load lopsided."""
TORSO_HEIGHT_M, CHEST_DEPTH_M = 0.25, 0.12


class Lifter:
    """Not for sharing between threads."""

    def __init__(self, setup: Setup) -> None:
        self._site, self._robot = setup.site, setup.robot
        self._kinematics = Kinematics(setup.robot)
        solid = [n for n in setup.site.places if setup.site.kind(n) == "surface"]
        self._surfaces = [setup.site.box(name).grown(0, FLAT_M, FLAT_M) for name in solid]
        self._furniture = [
            setup.site.box(name).grown(MISPLACED_M, SURFACE_M)
            for name in (*solid, *setup.site.furniture)
        ]

    def detections(self, frame: Frame, camera: Camera, region: Region) -> list[Detection]:
        """What in a region has the size and the shape of the thing that it is named after."""
        rows, columns = np.nonzero(region.mask)
        stride = len(rows) // MAX_REGION_PIXELS + 1
        points = self._points(frame, camera, rows[::stride], columns[::stride])
        points = self._without_robot(frame, points[points[:, 2] > SURFACE_M])
        if region.name == SPILL:
            return self._spots(region, points)
        eye = (frame.base.matrix() @ self._kinematics.frame(camera.frame))[:3, 3]
        if region.name in self._site.people:
            found = [self._person(region, part, eye) for part in _clusters(points)]
        else:
            for box in self._furniture:
                points = points[~box.contains(points)]
            found = [self._object(region, part, eye) for part in _clusters(points)]
        best_first = sorted(filter(None, found), key=lambda detection: -detection.score)
        return [self._described(each, frame, camera, region) for each in best_first]

    def mark(self, frame: Frame, camera: Camera, name: str, position: ArrayLike) -> Mark | None:
        """Where in the frame an object at that position is, if it is."""
        self._kinematics.move(self._robot.joints, frame.joints)
        pose, info = frame.base.matrix() @ self._kinematics.frame(camera.frame), frame.info
        corners = (np.indices((2, 2, 2)).reshape(3, -1).T - 0.5) * self._site.appearance(name).size
        x, y, z = apply(np.linalg.inv(pose), corners + position).T
        if z.min() <= 0:
            return None
        across = np.clip((info.cx + 0.5 + info.fx * x / z) / info.width, 0, 1)
        down = np.clip((info.cy + 0.5 + info.fy * y / z) / info.height, 0, 1)
        edges = map(float, (across.min(), down.min(), across.max(), down.max()))
        return Mark(name, *edges) if np.ptp(across) and np.ptp(down) else None

    def _described(
        self, found: Detection, frame: Frame, camera: Camera, region: Region
    ) -> Detection:
        """With its colour, and with the detector's own grasps if the camera looks down on it."""
        info, pose = frame.info, frame.base.matrix() @ self._kinematics.frame(camera.frame)
        x, y, z = apply(np.linalg.inv(pose), found.position)
        rows, columns = np.nonzero(region.mask)
        away = np.hypot(columns - info.cx - info.fx * x / z, rows - info.cy - info.fy * y / z)
        middle = np.argsort(away)[:COLOR_PIXELS]
        color = color_name(np.median(frame.color[rows[middle], columns[middle]], axis=0) / 255)
        theirs = self._pinches(found, info, pose, region) if region.pinches and found.grasps else []
        return replace(found, color=color, grasps=(*theirs, *found.grasps))

    def _pinches(
        self, found: Detection, info: CameraInfo, camera: Array, region: Region
    ) -> list[Grasp]:
        gripper, ours = self._robot.gripper, found.grasps[0]
        if gripper.sucks or -camera[2, 2] < DOWNWARDS:
            return []
        top = found.position[2] + self._site.appearance(found.name).size[2] / 2
        pixels = (np.reshape(region.pinches, (-1, 2, 2)) - (info.cx, info.cy)) / (info.fx, info.fy)
        rays = np.insert(pixels, 2, 1, axis=2) @ camera[:3, :3].T
        fingers = camera[:3, 3] + rays * (top - camera[2, 3]) / rays[..., 2:]
        grasps = filter(None, (pinched(pair, ours, gripper) for pair in fingers))
        return [grasp for grasp in grasps if math.dist(grasp.position, ours.position) < CENTRED_M]

    def cloud(self, frame: Frame, camera: Camera) -> Array:
        """The nearby depth points, thinned."""
        reach = min(camera.max_depth, CLOUD_RANGE_M)
        stride = max(frame.info.width // 120, 1)
        rows, columns = np.nonzero(frame.depth[::stride, ::stride] < reach)
        points = self._points(frame, camera, stride * rows, stride * columns)
        cell = reach / CLOUD_CELLS * (0.5 if camera == self._robot.cameras.wrist else 1)
        return self._without_robot(frame, points[_cells(points, cell)[0]]).astype(np.float32)

    def point(self, frame: Frame, camera: Camera, pixel: tuple[int, ...]) -> Array:
        """(1, 3), or (0, 3) where there is no depth. Raises Failure."""
        width, height = frame.info.width, frame.info.height
        if len(pixel) != 2 or not (0 <= pixel[0] < width and 0 <= pixel[1] < height):
            raise Failure(Code.BAD_INPUT, f"a pixel is from 0,0 to {width - 1},{height - 1}")
        return self._points(frame, camera, np.array(pixel[1:]), np.array(pixel[:1])).astype(
            np.float32
        )

    def _points(self, frame: Frame, camera: Camera, rows: Array, columns: Array) -> Array:
        info, z = frame.info, frame.depth[rows, columns]
        optical = np.column_stack([(columns - info.cx) / info.fx, (rows - info.cy) / info.fy])
        read = (z >= camera.min_depth) & (z <= camera.max_depth)
        optical = np.column_stack([optical[read] * z[read, None], z[read]])
        self._kinematics.move(self._robot.joints, frame.joints)
        return apply(frame.base.matrix() @ self._kinematics.frame(camera.frame), optical)

    def _without_robot(self, frame: Frame, points: Array) -> Array:
        local = apply(frame.base.inverse().matrix(), points)
        return points[~self._kinematics.covers(local, SELF_MARGIN_M)]

    def _object(self, region: Region, points: Array, eye: Array) -> Detection | None:
        look = self._site.appearance(region.name)
        low, high = np.quantile(points, (0.02, 0.98), axis=0)
        spread = float((high - low).max())
        if not MIN_SPREAD * min(look.size[:2]) < spread < MAX_SPREAD * math.hypot(*look.size):
            return None
        fit = fit_upright(points, look, eye)
        allowed = FIT_ERROR_M[0] + FIT_ERROR_M[1] * np.sum((fit.centre - eye) ** 2)
        seen = region.score * min(spread / max(look.size), 1)
        if fit.error_m > allowed:
            x, y, z = ((low + high) / 2).tolist()
            return Detection(region.name, (x, y, z), 0.0, False, seen / 2)
        x, y, z = fit.centre.tolist()
        grasps = grasps_of(fit, look, self._robot.gripper, self._site.objects[region.name].spills)
        return Detection(region.name, (x, y, z), fit.yaw, True, seen, grasps)

    def _spots(self, region: Region, points: Array) -> list[Detection]:
        """A spill has no shape, so it is told as the spots of the surfaces that it covers."""
        lying = np.zeros(len(points), bool)
        for box in self._surfaces:
            lying |= box.contains(points) & (points[:, 2] > box.top - 2 * FLAT_M)
        points = points[lying] if lying.sum() >= MIN_POINTS else points[:0]
        spots = points[_cells(points * (1, 1, 0), SPOT_M)[0]][:MAX_SPOTS].tolist()
        return [Detection(SPILL, (x, y, z), 0.0, False, region.score) for x, y, z in spots]

    def _person(self, region: Region, points: Array, eye: Array) -> Detection | None:
        low, high = np.quantile(points[:, 2], (0.02, 0.98))
        if high - low < TORSO_HEIGHT_M:
            return None
        front = np.median(points[points[:, 2] > (low + high) / 2], axis=0)
        away = (front - eye) * (1, 1, 0)
        x, y, z = (front + CHEST_DEPTH_M * away / np.linalg.norm(away)).tolist()
        return Detection(region.name, (x, y, z), 0.0, True, region.score)


def _cells(points: Array, size: float) -> tuple[Array, Array]:
    """The index of one point in each occupied cube, and the cube of each point."""
    keys = np.floor(points / size).astype(np.int64) @ (1 << 40, 1 << 20, 1)
    _, first, cube = np.unique(keys, return_index=True, return_inverse=True)
    return first, cube


def _clusters(points: Array) -> list[Array]:
    if len(points) < MIN_POINTS:
        return []
    first, cube = _cells(points, CLUSTER_CELL_M)
    pairs = spatial.cKDTree(points[first]).query_pairs(CLUSTER_GAP_M, output_type="ndarray")
    links = sparse.coo_array((np.ones(len(pairs)), pairs.T), shape=(len(first), len(first)))
    labels = csgraph.connected_components(links, directed=False)[1][cube]
    large = np.flatnonzero(np.bincount(labels) >= MIN_POINTS)
    return [points[labels == label] for label in large]
