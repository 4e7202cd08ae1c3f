"""From one frame to the objects that it shows, in the map. All of it is slow work."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kcare_core.clustering import voxel_downsample
from kcare_core.codes import Code, Failure
from kcare_core.comms.percepts import Grasp
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.config.site import SHELVED, TALLEST_THING_M
from kcare_core.geometry import Array, apply
from kcare_core.home.articulation import shelf
from kcare_core.home.tolerances import SEEN_FURNITURE_ERROR_M
from kcare_core.home.walls import walls
from kcare_core.model.kinematics import Kinematics
from kcare_core.world.rgbd import Frame
from vision_bridge.detectors.descriptions import Descriptions
from vision_bridge.detectors.port import Region
from vision_bridge.grasps.hand import GripperVolume
from vision_bridge.grasps.sampling import grasp_from_fingers, sample_grasps
from vision_bridge.shapes.measurement import Measurement, crop, measure
from vision_bridge.shapes.points import PointImage
from vision_bridge.shapes.segments import Segment, find_segments
from vision_bridge.shapes.surfaces import Hint, find_surfaces
from vision_bridge.tracking.tracks import TrackView

LOOKING_WIDTH, TRACKING_WIDTH = 640, 320
"""The greatest working width of a depth image, in pixels, for a look and for tracking."""
SELF_MARGIN_M, ARM_EDGE_M = 0.005, 0.05
"""The margins within which points count as the robot itself.

The head camera's cloud uses ARM_EDGE_M, as flying pixels at the arm's edge would become obstacles
to the arm.
"""
SURFACE_M = 0.005
"""Points this little above furniture are the furniture."""
FLOOR_ROUGHNESS = 0.2
"""The floor is seen from so far that its noise would pass for things, unless this is added."""
CLOUD_CELLS = 100
"""A cloud's resolution: it keeps one point in each cube of its range divided by this."""
CLOUD_RANGE_M = 2.0
NEIGHBOUR_M, NEIGHBOUR_CELL_M = 0.22, 0.005
DOWNWARDS, CENTRED_M = 0.9, 0.02
"""Limits on a detector's grasp: how steeply the camera must look down, and how far off centre.

DOWNWARDS is a cosine from the vertical. A grasp over CENTRED_M from the best sampled one would
leave the load lopsided.
"""


@dataclass(frozen=True)
class ObjectInFrame:
    """One object in one frame: its pixels and its measurement."""

    segment: Segment
    thing: Measurement


class Perception:
    """Turns frames into points, objects and grasps. It is not thread-safe."""

    def __init__(self, setup: Setup) -> None:
        site, self._robot = setup.site, setup.robot
        self._kinematics, self._hand = Kinematics(setup.robot), GripperVolume(setup.robot)
        self.descriptions, self._to_base = Descriptions(site), np.eye(4)
        self._hints = [
            Hint(
                shelf(site, name) if site.kind(name) != "surface" else site.exact_box(name),
                site.kind(name) != "surface",
                bool(site.places[name].rests_on),
            )
            for name in site.places
            if site.kind(name) in SHELVED
        ]
        fixed = [*map(site.exact_box, site.furniture)]
        fixed += [
            site.exact_box(name)
            for name in site.places
            if site.kind(name) == "surface" and not site.places[name].rests_on
        ]
        self.solids = [box.grown(SEEN_FURNITURE_ERROR_M, -2 * SURFACE_M) for box in fixed]
        self.solids += [wall.grown(SEEN_FURNITURE_ERROR_M) for wall in walls(site, setup.grid)]
        self._furnishings = [*self.solids]
        self.solids += map(site.exact_box, site.sitters)

    def image(self, frame: Frame, camera: Camera, width: int) -> PointImage:
        """Return a frame as points in the map, at most `width` pixels wide.

        Its test for the robot's own points is valid only until the next image is made.
        """
        self._kinematics.move(self._robot.joints, frame.joints)
        self._to_base = frame.base.inverse().matrix()
        pose = frame.base.matrix() @ self._kinematics.frame(camera.frame)
        depth = frame.depth
        depth = np.where((depth >= camera.min_depth) & (depth <= camera.max_depth), depth, 0)
        return PointImage(frame.color, depth, frame.info, pose, width, self._on_robot)

    def _on_robot(self, points: Array, margin: float = SELF_MARGIN_M) -> Array:
        return self._kinematics.covers(apply(self._to_base, points), margin)

    def sights(self, image: PointImage, masks: Sequence[Array] = ()) -> list[ObjectInFrame]:
        """Segment and measure everything that stands on a surface."""
        segments = find_segments(image, find_surfaces(image, self._hints), self.solids, masks)
        return [
            layer
            for segment in segments
            for layer in self._layers(image, ObjectInFrame(segment, measure(image, segment)))
        ]

    def floor_sights(self, image: PointImage) -> list[ObjectInFrame]:
        """Segment and measure what lies on the floor. A leg is too tall to count."""
        surfaces = [
            replace(each, roughness=each.roughness + FLOOR_ROUGHNESS)
            for each in find_surfaces(image, (), floor=True)
        ]
        image.fill_floor_holes()
        segments = find_segments(image, surfaces, self._furnishings)
        heights = image.points.reshape(-1, 3)[:, 2]
        low = (each for each in segments if heights[each.pixels].max() < TALLEST_THING_M)
        return [ObjectInFrame(each, measure(image, each)) for each in low]

    def _layers(self, image: PointImage, sight: ObjectInFrame) -> list[ObjectInFrame]:
        """Split a stack of two described objects into both, or return the object as it is.

        Only the site's descriptions tell a stack from one object with a label.
        """
        descriptions, pixels, level = self.descriptions, sight.segment.pixels, sight.segment.level
        if descriptions.fits(sight.thing):
            return [sight]
        heights = image.points.reshape(-1, 3)[pixels, 2] - level
        for height in descriptions.heights_under(sight.thing):
            above = heights > height + SURFACE_M / 2
            if above.any() and not above.all():
                top = Segment(pixels[above], level + height)
                upper = measure(image, top)
                foot = Segment(pixels[~above], level)
                lower = measure(image, foot, under=upper)
                one, other = descriptions.fits(upper), descriptions.fits(lower)
                if one and other and one.keys() != other.keys():
                    return [ObjectInFrame(top, upper), ObjectInFrame(foot, lower)]
        return [sight]

    def view(
        self, image: PointImage, sight: ObjectInFrame, sights: Sequence[ObjectInFrame]
    ) -> TrackView:
        """Return a cropped view of one object, with the others painted out, and its quality."""
        thing, others = sight.thing, [each.segment for each in sights if each is not sight]
        away = math.dist(image.eye, thing.box.centre)
        quality = image.focal[0] * image.stride / away * thing.visible * (1 if thing.whole else 0.4)
        return TrackView(
            crop(image, sight.segment, others),
            (image.eye - thing.box.centre) / away,
            quality,
            image.full_color.shape[1],
            thing.close,
        )

    def grasps(
        self,
        image: PointImage,
        thing: Measurement,
        others: Sequence[Measurement],
        region: Region | None = None,
    ) -> tuple[Grasp, ...]:
        """Return an object's grasps that clear the other objects and all else that depth shows."""
        if not thing.whole:
            return ()
        points, box = image.points[::2, ::2].reshape(-1, 3), thing.box
        points = points[
            np.abs(points[:, :2] - box.pose[:2]).max(axis=1) < NEIGHBOUR_M + box.depth / 2
        ]
        points = points[points[:, 2] > box.bottom + 1.6 * SURFACE_M]
        points = points[~box.contains(points, 2 * SURFACE_M) & ~image.on_robot(points)]
        points = np.vstack([points, *(other.points for other in others)])
        near = box.footprint_distance(points) < NEIGHBOUR_M / 4
        neighbours = np.vstack(
            [
                some[voxel_downsample(some, cell)[0]]
                for some, cell in (
                    (points[near], NEIGHBOUR_CELL_M),
                    (points[~near], 3 * NEIGHBOUR_CELL_M),
                )
            ]
        )
        ours = sample_grasps(thing, neighbours, self._hand)
        return (*self._pinches(image, thing, ours[0], region), *ours) if region and ours else ours

    def _pinches(
        self, image: PointImage, thing: Measurement, ours: Grasp, region: Region
    ) -> list[Grasp]:
        """Return a detector's own grasps, if the camera looks down on the object."""
        if not region.pinches or self._robot.gripper.is_suction or -image.pose[2, 2] < DOWNWARDS:
            return []
        pixels = (
            np.reshape(region.pinches, (-1, 2, 2)) / image.stride - image.centre
        ) / image.focal
        rays = np.insert(pixels, 2, 1, axis=2) @ image.pose[:3, :3].T
        fingers = image.eye + rays * (thing.box.top - image.eye[2]) / rays[..., 2:]
        grasps = filter(None, (grasp_from_fingers(pair, ours, self._hand) for pair in fingers))
        return [grasp for grasp in grasps if math.dist(grasp.position, ours.position) < CENTRED_M]

    def cloud(self, image: PointImage, camera: Camera) -> tuple[Array, Array]:
        """Return the nearby depth points, thinned and without the robot, and their colours."""
        reach, stride = min(camera.max_depth, CLOUD_RANGE_M), max(image.depth.shape[1] // 120, 1)
        near = image.depth[::stride, ::stride] < reach
        points, colors = (each[::stride, ::stride][near] for each in (image.points, image.color))
        wrist = camera.frame == self._robot.cameras.wrist.frame
        kept = voxel_downsample(points, reach / CLOUD_CELLS * (0.5 if wrist else 1))[0]
        kept = kept[~self._on_robot(points[kept], SELF_MARGIN_M if wrist else ARM_EDGE_M)]
        return points[kept], colors[kept]


def point_at(image: PointImage, pixel: tuple[int, ...]) -> Array:
    """Return the map point at a pixel (column, row) as (1, 3), or (0, 3) if it has no depth.

    Raises Failure if the pixel is outside the image.
    """
    height, width, _ = image.full_color.shape
    if len(pixel) != 2 or not (0 <= pixel[0] < width and 0 <= pixel[1] < height):
        raise Failure(Code.BAD_INPUT, f"a pixel is from 0,0 to {width - 1},{height - 1}")
    point = image.points[None, pixel[1] // image.stride, pixel[0] // image.stride]
    return point[np.isfinite(point[:, 2])]
