"""The vision bridge node. It subscribes to a camera only while it looks or tracks."""

import asyncio
import contextlib
import logging
import math
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component
from kcare_core.comms.tracing import Keyframe, TraceEvent
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.config.site import SPILL
from kcare_core.frames import Feed, Frame
from kcare_core.model.kinematics import Kinematics
from kcare_core.names import choices
from kcare_core.tasks import POLL_S, race
from kcare_core.world import World, until
from vision_bridge.detectors.chain import Chain
from vision_bridge.detectors.color import ColorDetector
from vision_bridge.discretion import Discretion
from vision_bridge.lifting import Lifter
from vision_bridge.pictures import Pictures, jpeg
from vision_bridge.tracks import SAME_M, Track, Tracks

logger = logging.getLogger(__name__)

DETECTION_S, TRACKING_S = 0.05, 0.02
TRACKED_S = 2.0
"""How long one request to track lasts."""
AT_HAND_M, AT_HAND_S = 0.4, 0.35


class VisionBridge(Component):
    def __init__(self, bus: Bus, setup: Setup) -> None:
        self._bus, self._site, self._robot = bus, setup.site, setup.robot
        self._chain, self._lifter, self._tracks = Chain(setup), Lifter(setup), Tracks()
        self._colors, self._quick_lifter = ColorDetector(setup.site), Lifter(setup)
        """For tracking, which has a thread of its own."""
        self._seen, self._diagnostics = (
            bus.publisher(ports.SIGHTINGS),
            bus.publisher(ports.DIAGNOSTICS),
        )
        self._tracked: Track | None = None
        self._tracked_until, self._asked, self._notice = -math.inf, asyncio.Event(), ""
        self._kinematics, self._at_hand = Kinematics(setup.robot), -math.inf
        self._trace = bus.publisher(ports.TRACE)
        self._last: tuple[Frame, Camera] | None = None
        self._discretion = Discretion(bus, setup, self._kinematics)
        Pictures(bus, setup, self._tracks, self._colors, self._quick_lifter, self._discretion)
        bus.serve(ports.KEYFRAME, self._keyframe)
        bus.serve(ports.LOOK, self._look)
        bus.serve(ports.TRACK, self._track)

    async def run(self) -> None:
        await asyncio.gather(self._bus.offload(self._chain.warm_up, 0.0), self._keep_tracking())

    async def _look(self, request: m.LookRequest) -> m.Sighting:
        cameras = dict(self._robot.cameras)
        things = [*self._site.objects, *self._site.people, SPILL]
        for kind, names, valid in (
            ("camera", [request.camera], list(cameras)),
            ("name", request.names, things),
        ):
            if unknown := [name for name in names if name not in valid]:
                problem = f"unknown {kind} '{unknown[0]}'; valid choices: {choices(valid)}"
                raise Failure(Code.BAD_INPUT, problem)
        camera = cameras[request.camera]
        with (
            closing(World(self._bus)) as world,
            closing(Feed(self._bus, self._robot, camera, world)) as feed,
        ):
            frame = await self._next(feed, camera)
        private = self._discretion.room_in(frame, camera) if self._chain.sends_out else ""
        try:
            sighting = await self._bus.offload(
                partial(self._read, frame, camera, request, private), DETECTION_S
            )
        except Failure as failure:
            if failure.code is Code.PERCEPTION_UNAVAILABLE:
                self._tell(failure.message, "error")
            raise
        if request.names:
            self._tell(sighting.message, "warning" if sighting.message else "ok")
        return replace(
            sighting,
            detections=self._publish(frame, request.camera, request.names, sighting.detections),
        )

    async def _next(self, feed: Feed, camera: Camera) -> Frame:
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
        self._discretion.require_public(frame, camera)
        return Keyframe(stamp=frame.stamp, jpeg=jpeg(frame.color))

    def _report(self, fault: str, text: str) -> None:
        self._trace.publish(TraceEvent(self._bus.now(), "vision_bridge", fault, text))

    def _read(
        self, frame: Frame, camera: Camera, request: m.LookRequest, private: str
    ) -> m.Sighting:
        regions, notice = self._chain.detect(frame.color, request.names, frame.stamp, private)
        found = [d for region in regions for d in self._lifter.detections(frame, camera, region)]
        sighting = m.Sighting(
            message=notice, stamp=frame.stamp, base=frame.base, detections=tuple(found)
        )
        if request.pixel:
            return replace(sighting, cloud=self._lifter.point(frame, camera, request.pixel))
        if request.cloud:
            return replace(sighting, cloud=self._lifter.cloud(frame, camera))
        return sighting

    def _tell(self, notice: str, level: str) -> None:
        if notice:
            self._report("vision_down", notice)
        if notice and notice != self._notice:
            logger.warning("%s", notice)
        if notice or self._notice:
            health = m.Health("kcare: detector", level, notice or "working")
            self._diagnostics.publish(m.Diagnostics(self._bus.now(), (health,)))
        self._notice = notice

    def _publish(
        self, frame: Frame, camera: str, names: tuple[str, ...], found: Iterable[m.Detection]
    ) -> tuple[m.Detection, ...]:
        identified = self._tracks.identify(found, frame.stamp)
        self._seen.publish(m.Seen(frame.stamp, camera, frame.base, names, identified))
        return identified

    def _track(self, request: m.TrackRequest) -> m.Outcome:
        self._tracked = self._tracks.find(request.id)
        self._tracked_until = self._bus.now() + TRACKED_S * bool(self._tracked)
        if request.id and not self._tracked:
            raise Failure(Code.BAD_INPUT, f"nothing with the id {request.id} has been seen")
        self._asked.set()
        return m.Outcome()

    async def _keep_tracking(self) -> None:
        while await self._asked.wait():
            self._asked.clear()
            if self._tracked:
                with closing(World(self._bus)) as world:
                    await race(
                        until(lambda: self._bus.now() >= self._tracked_until, math.inf),
                        *(
                            self._follow(name, camera, world)
                            for name, camera in self._robot.cameras
                        ),
                    )
                self._tracked = None

    async def _follow(self, name: str, camera: Camera, world: World) -> bool:
        """For ever. By colour alone, which is quick enough for every frame."""
        while True:
            await asyncio.sleep(POLL_S)
            with contextlib.suppress(Failure):  # Whoever waits for frames sees that none come.
                if self._worth(name, world):
                    with closing(Feed(self._bus, self._robot, camera, world)) as feed:
                        await self._follow_in(feed, name, camera, world)

    async def _follow_in(self, feed: Feed, name: str, camera: Camera, world: World) -> None:
        while (track := self._tracked) and self._worth(name, world):
            frame = await self._next(feed, camera)
            work = partial(self._refind, frame, camera, track.name, track.position)
            found = await self._bus.offload(work, TRACKING_S, quick=True)
            identified = self._publish(frame, name, (track.name,), found)
            if name == "wrist" and any(each.upright and each.id == track.id for each in identified):
                self._at_hand = self._bus.now()

    def _worth(self, camera: str, world: World) -> bool:
        """Frames are costly, so the head rests while the wrist has the better view."""
        if camera == "head" or not self._tracked:
            return self._bus.now() - self._at_hand > AT_HAND_S
        tool = world.pose().matrix() @ self._kinematics.tool(world.joints(self._robot.arm.joints))
        return math.dist(tool[:3, 3], self._tracked.position) < AT_HAND_M

    def _refind(
        self, frame: Frame, camera: Camera, name: str, near: tuple[float, float, float]
    ) -> list[m.Detection]:
        regions = self._colors.detect(frame.color, [name])
        found = [
            d for region in regions for d in self._quick_lifter.detections(frame, camera, region)
        ]
        return [each for each in found if math.dist(each.position, near) < SAME_M]
