"""Frames for people to look at. They change no track, and so nothing that the robot does."""

from contextlib import closing
from dataclasses import astuple
from functools import partial

import cv2
import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.views import Mark, Picture, PictureRequest
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Box
from kcare_core.text.names import choices
from kcare_core.world.rgbd import CameraFeed, Frame
from kcare_core.world.sensors import SensorState
from vision_bridge.perception import TRACKING_WIDTH, Perception
from vision_bridge.privacy import PrivacyFilter
from vision_bridge.shapes.points import PointImage
from vision_bridge.tracking.tracks import Tracks

MARKED_S, DRAWING_S = 5.0, 0.03
MAX_WIDTH, NEAREST_M = 640, 0.001
OUTLINE = (255, 200, 0)


def jpeg(color: Array) -> bytes:
    """Encode an RGB image as a JPEG that is at most MAX_WIDTH pixels wide."""
    stride = -(-color.shape[1] // MAX_WIDTH)
    return cv2.imencode(".jpg", color[::stride, ::stride, ::-1])[1].tobytes()


class PictureService:
    """Serves camera pictures with the recognised objects marked, subject to privacy rules."""

    def __init__(
        self,
        bus: Bus,
        setup: Setup,
        tracks: Tracks,
        perception: Perception,
        privacy_filter: PrivacyFilter,
    ) -> None:
        """Start serving. `perception` must be the instance that the quick thread uses."""
        self._bus, self._setup, self._tracks = bus, setup, tracks
        self._perception, self._privacy_filter = perception, privacy_filter
        bus.serve(ports.PICTURE, self._take)

    async def _take(self, request: PictureRequest) -> Picture:
        bus, robot = self._bus, self._setup.robot
        if not (camera := (cameras := dict(robot.cameras)).get(request.camera)):
            problem = f"unknown camera '{request.camera[:40]}'; valid choices: {choices(cameras)}"
            raise Failure(Code.BAD_INPUT, problem)
        with (
            closing(SensorState(bus)) as world,
            closing(CameraFeed(bus, robot, camera, world)) as feed,
        ):
            frame = await feed.next()
        self._privacy_filter.require_public(frame, camera)
        self._privacy_filter.announce_viewer(request.viewer, request.camera)
        tracks = self._tracks.since(frame.stamp - MARKED_S)
        recent = {track.name: track.thing.box for track in reversed(tracks) if track.name}
        return await bus.offload(partial(self._draw, frame, camera, recent), DRAWING_S, quick=True)

    def _draw(self, frame: Frame, camera: Camera, recent: dict[str, Box]) -> Picture:
        """Return a frame as a picture, with a mark on each named object.

        Only matching descriptions is quick enough for each frame, so a model's names come from
        `recent`.
        """
        perception = self._perception
        image = perception.image(frame, camera, TRACKING_WIDTH)
        found = [
            (name, sight.thing.box)
            for sight in perception.sights(image)
            for name in perception.descriptions.fits(sight.thing)
        ]
        found += [(name, box) for name, box in recent.items() if name not in dict(found)]
        marks = tuple(filter(None, (_mark(image, *each) for each in found)))
        return Picture(stamp=frame.stamp, jpeg=jpeg(frame.color), marks=marks)


def outlined(image: PointImage, box: Box) -> Array:
    """Return an image's colours with a rectangle drawn around a box."""
    color = image.full_color.copy()
    if mark := _mark(image, "", box):
        corners = np.reshape(astuple(mark)[1:], (2, 2)) * color.shape[1::-1]
        first, last = corners.astype(int).tolist()
        cv2.rectangle(color, first, last, OUTLINE, max(color.shape[1] // 160, 1))
    return color


def _mark(image: PointImage, name: str, box: Box) -> Mark | None:
    """Return the rectangle that a box covers in the image, or None if it is out of view."""
    corners = (2 * np.indices((2, 2, 2)).reshape(3, -1).T - 1) * box.half_size
    columns, rows, depths = image.pixels_of(corners @ box.pose.matrix()[:3, :3].T + box.centre)
    down, across = np.clip((np.array([rows, columns]).T + 0.5) / image.depth.shape, 0, 1).T
    edges = map(float, (across.min(), down.min(), across.max(), down.max()))
    return (
        Mark(name, *edges) if depths.min() > NEAREST_M and np.ptp(across) and np.ptp(down) else None
    )
