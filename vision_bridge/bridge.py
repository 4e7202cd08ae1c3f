"""The vision bridge node. It subscribes to a camera only while it looks or tracks."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from typing import get_args

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus, Component
from kcare_core.comms.tracing import Keyframe, TraceEvent
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.config.site import MAX_NAME_LENGTH
from kcare_core.costs import cost_s
from kcare_core.geometry import Box
from kcare_core.model.kinematics import Kinematics
from kcare_core.text.names import choices
from kcare_core.world.rgbd import CameraFeed, Frame
from kcare_core.world.sensors import SensorState
from vision_bridge.floor_hazards import FloorHazards
from vision_bridge.frame_tracker import FrameTracker
from vision_bridge.looking import LookService, box_of
from vision_bridge.perception import TRACKING_WIDTH, Perception
from vision_bridge.pictures import PictureService, jpeg, outlined
from vision_bridge.privacy import PrivacyFilter
from vision_bridge.recall import recall
from vision_bridge.tracking.tracks import Track, Tracks

logger = logging.getLogger(__name__)

MAX_NAMES = 500
POSTURES = get_args(percepts.Posture)


class VisionBridge(Component):
    """The node that serves looks, tracking, labels and pictures from the robot's cameras."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self._bus, self._site, self._robot, self._tracks = bus, setup.site, setup.robot, Tracks()
        self._alerts, self._turn = AlertClient(bus), asyncio.Lock()
        self._looking = LookService(bus, setup, self._tracks, self._alerts)
        self._quick = quick = Perception(setup)
        self._follower = FrameTracker(bus, setup, self._tracks, quick, self._next, self._publish)
        self._floor_hazards = FloorHazards(bus, setup, quick, self._alerts, self._looking.people)
        self._seen, self._kinematics = bus.publisher(ports.SIGHTINGS), Kinematics(setup.robot)
        self._diagnostics, self._trace = (
            bus.publisher(ports.DIAGNOSTICS),
            bus.publisher(ports.TRACE),
        )
        self._last: tuple[Frame, Camera] | None = None
        self._outlined: tuple[Frame, Box] | None = None
        """A frame in which a box was looked at with no name, which its keyframe then outlines."""
        self._privacy_filter, self._notice = PrivacyFilter(bus, setup, self._kinematics), ""
        PictureService(bus, setup, self._tracks, quick, self._privacy_filter)
        bus.subscribe(ports.EXAMPLES, self._learn)
        bus.serve(ports.KEYFRAME, self._keyframe)
        bus.serve(ports.LOOK, self._look)
        bus.serve(ports.LABEL, self._label)
        bus.serve(ports.RECALL, self._recall)

    async def run(self) -> None:
        with closing(self._alerts):
            warming = self._bus.offload(self._looking.chain.warm_up, 0.0)
            await asyncio.gather(warming, self._follower.run(), self._floor_hazards.run())

    def _learn(self, told: percepts.Examples) -> None:
        self._looking.recognition.examples = told.examples

    async def _look(self, request: percepts.LookRequest) -> percepts.Sighting:
        cameras, chain = dict(self._robot.cameras), self._looking.chain
        if not (camera := cameras.get(request.camera)):
            problem = f"unknown camera '{request.camera[:40]}'; valid choices: {choices(cameras)}"
            raise Failure(Code.BAD_INPUT, problem)
        if len(request.names) > MAX_NAMES or not all(
            0 < len(n) <= MAX_NAME_LENGTH for n in request.names
        ):
            problem = f"a look is for up to {MAX_NAMES} names of 1 to {MAX_NAME_LENGTH} characters"
            raise Failure(Code.BAD_INPUT, problem)
        if request.codes:
            frame = await self._frame(camera := camera.detailed)
            async with self._turn:
                return await self._looking.codes(frame, camera)
        if request.id:
            return await self._refind(self._track(request.id), request.camera, camera)
        naming = self._looking.objects_in(request.names) or request.guess
        if naming and not (request.within or request.pixel):
            camera = (
                camera.detailed
                if await self._bus.offload(chain.needs_full_resolution, 0.0)
                else camera
            )
        frame = await self._frame(camera)
        if request.within and not request.names:
            self._outlined = frame, box_of(request.within)
        leaves = chain.sends_images_off_robot or request.things
        private = self._privacy_filter.room_in(frame, camera) if leaves else ""
        try:
            async with self._turn:
                sighting = await self._looking.look(frame, camera, request, private)
        except Failure as failure:
            if failure.code is Code.PERCEPTION_UNAVAILABLE:
                self._tell(failure.message, "error")
            raise
        if request.names and not request.within:
            self._tell(sighting.message, "warning" if sighting.message else "ok")
        found = self._publish(frame, request.camera, request.names, sighting.detections)
        return replace(sighting, detections=found)

    def _publish(
        self, frame: Frame, camera: str, names: tuple[str, ...], found: Iterable[percepts.Detection]
    ) -> tuple[percepts.Detection, ...]:
        """Publish the detections whose names are sure, and return all of the detections."""
        found = tuple(found)
        named = tuple(d for d in found if d.name and d.sure and d.name not in POSTURES)
        self._seen.publish(percepts.Seen(frame.stamp, camera, frame.base, names, named))
        return found

    async def _refind(self, track: Track, name: str, camera: Camera) -> percepts.Sighting:
        frame = await self._frame(camera)
        found = await self._follower.refind(track, frame, camera)
        found = self._publish(frame, name, (track.name,), found)
        return percepts.Sighting(stamp=frame.stamp, base=frame.base, detections=found)

    async def _label(self, request: percepts.LabelRequest) -> percepts.Portrait:
        track = self._tracks.recall(request.id) or self._track(request.id)
        if request.answer not in ("", "yes", "no", "withdrawn"):
            raise Failure(Code.BAD_INPUT, "an answer is yes, no or withdrawn")
        if request.answer == "withdrawn":
            track.answers.pop(request.name, None)
            track.accepted -= {request.name}
        elif request.answer:
            track.answers[request.name] = request.answer == "yes"
        if not track.views:
            return percepts.Portrait()
        view, namer = track.views[0], self._looking.chain.namer
        private = self._site.private_room(track.thing.box.centre)
        picture = b"" if private else jpeg(view.picture)
        if not namer:
            return percepts.Portrait(jpeg=picture)
        if view.embedding is None:
            embed = cost_s("embed_image")
            view.embedding = await self._bus.offload(lambda: namer.model.image(view.picture), embed)
        return percepts.Portrait(jpeg=picture, model=namer.model.name, embedding=view.embedding)

    async def _recall(self, request: percepts.RecallRequest) -> percepts.Recollection:
        if not 0 < len(request.name) <= MAX_NAME_LENGTH:
            raise Failure(Code.BAD_INPUT, f"a name has 1 to {MAX_NAME_LENGTH} characters")
        if not (namer := (looking := self._looking).chain.namer):
            return percepts.Recollection()
        async with self._turn:
            return await recall(self._bus, looking.memory, looking.recognition, namer, request.name)

    def _track(self, number: int) -> Track:
        if not (track := self._tracks.find(number)):
            raise Failure(Code.BAD_INPUT, f"nothing with the id {number} has been seen")
        return track

    async def _frame(self, camera: Camera) -> Frame:
        with (
            closing(SensorState(self._bus)) as world,
            closing(CameraFeed(self._bus, self._robot, camera, world)) as feed,
        ):
            return await self._next(feed, camera)

    async def _next(self, feed: CameraFeed, camera: Camera) -> Frame:
        try:
            self._last = await feed.next(), camera
        except Failure as failure:
            if failure.code is Code.PERCEPTION_UNAVAILABLE:
                self._report("camera_stalled", failure.message)
            raise
        return self._last[0]

    def _keyframe(self, _: m.Empty) -> Keyframe:
        if not self._last:
            raise Failure(Code.PRECONDITION, "no frame has been looked at")
        frame, camera = self._last
        self._privacy_filter.require_public(frame, camera)
        color = frame.color
        if self._outlined and self._outlined[0] is frame:
            image = self._quick.image(frame, camera, TRACKING_WIDTH)
            color = outlined(image, self._outlined[1])
        return Keyframe(stamp=frame.stamp, jpeg=jpeg(color))

    def _report(self, fault: str, text: str) -> None:
        self._trace.publish(TraceEvent(self._bus.now(), "vision_bridge", fault, text))

    def _tell(self, notice: str, level: str) -> None:
        """Report the detectors' health in the diagnostics, the log and the trace.

        A model that was never fetched gives a warning, but is no fault until a look fails without
        it.
        """
        if notice and (level == "error" or not self._looking.chain.lacks_only_model):
            self._report("vision_down", notice)
        if notice and notice != self._notice:
            logger.warning("%s", notice)
        if notice or self._notice:
            health = m.Health("kcare: detector", level, notice or "working")
            self._diagnostics.publish(m.Diagnostics(self._bus.now(), (health,)))
        self._notice = notice
