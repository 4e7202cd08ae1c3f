"""Frames for people to look at. They change no track, and so nothing that the robot does."""

from contextlib import closing
from functools import partial

import cv2

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.views import Picture, PictureRequest
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.frames import Feed, Frame
from kcare_core.geometry import Array
from kcare_core.names import choices
from kcare_core.world import World
from vision_bridge.detectors.color import ColorDetector
from vision_bridge.discretion import Discretion
from vision_bridge.lifting import Lifter
from vision_bridge.tracks import Track, Tracks

MARKED_S, DRAWING_S = 5.0, 0.03
MAX_WIDTH = 640


def jpeg(color: Array) -> bytes:
    return cv2.imencode(".jpg", color[..., ::-1])[1].tobytes()


class Pictures:
    def __init__(
        self,
        bus: Bus,
        setup: Setup,
        tracks: Tracks,
        colors: ColorDetector,
        lifter: Lifter,
        discretion: Discretion,
    ) -> None:
        """`colors` and `lifter` are those of the quick thread."""
        self._bus, self._setup, self._tracks = bus, setup, tracks
        self._colors, self._lifter, self._discretion = colors, lifter, discretion
        bus.serve(ports.PICTURE, self._take)

    async def _take(self, request: PictureRequest) -> Picture:
        bus, robot = self._bus, self._setup.robot
        if not (camera := (cameras := dict(robot.cameras)).get(request.camera)):
            problem = f"unknown camera '{request.camera[:40]}'; valid choices: {choices(cameras)}"
            raise Failure(Code.BAD_INPUT, problem)
        with closing(World(bus)) as world, closing(Feed(bus, robot, camera, world)) as feed:
            frame = await feed.next()
        self._discretion.require_public(frame, camera)
        self._discretion.tell_of(request.viewer, request.camera)
        recent = self._tracks.since(frame.stamp - MARKED_S)
        return await bus.offload(partial(self._draw, frame, camera, recent), DRAWING_S, quick=True)

    def _draw(self, frame: Frame, camera: Camera, recent: list[Track]) -> Picture:
        """Only colours are quick enough for each frame. Other detectors' finds are carried over."""
        objects, lifter = self._setup.site.objects, self._lifter
        found = [(track.name, track.position) for track in recent if track.name in objects]
        if self._setup.robot.vision.tracks:
            regions = self._colors.detect(frame.color, list(objects))
            lifted = (each for r in regions for each in lifter.detections(frame, camera, r))
            found = [(each.name, each.position) for each in lifted]
        marks = tuple(filter(None, (lifter.mark(frame, camera, *each) for each in found)))
        stride = -(-frame.info.width // MAX_WIDTH)
        return Picture(stamp=frame.stamp, jpeg=jpeg(frame.color[::stride, ::stride]), marks=marks)
