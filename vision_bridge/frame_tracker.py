"""Tracking one object in every frame of the head camera, and then of the wrist camera."""

import asyncio
import contextlib
import math
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from dataclasses import replace

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms.bus import Bus
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.costs import cost_s
from kcare_core.model.kinematics import Kinematics
from kcare_core.tasks import POLL_S, race, until
from kcare_core.world.rgbd import CameraFeed, Frame
from kcare_core.world.sensors import SensorState
from vision_bridge.perception import TRACKING_WIDTH, Perception
from vision_bridge.tracking.registration import KnownSurroundings, Match, register
from vision_bridge.tracking.tracks import Track, Tracks

TRACKED_S = 2.0
"""How long one request to track lasts."""
AT_HAND_M, AT_HAND_S = 0.4, 0.35
SCENERY_S = 60.0
"""How long other objects are assumed to stay where they were last seen."""
WHOLE_SHARE = 0.3
"""The share of an object that a frame must show to update its track.

A frame that shows less tells only that the object is still about there.
"""


class FrameTracker:
    """Tracks one object on request, on the node's quick thread, where no model delays it."""

    def __init__(
        self,
        bus: Bus,
        setup: Setup,
        tracks: Tracks,
        perception: Perception,
        next_frame: Callable[[CameraFeed, Camera], Awaitable[Frame]],
        publish: Callable[[Frame, str, tuple[str, ...], Iterable[percepts.Detection]], object],
    ) -> None:
        self._bus, self._robot, self._tracks = bus, setup.robot, tracks
        self._perception, self._next, self._publish = perception, next_frame, publish
        self._kinematics = Kinematics(setup.robot)
        self._tracked: Track | None = None
        self._until = self._at_hand = -math.inf
        self._asked = asyncio.Event()
        bus.serve(ports.TRACK, self._track)

    async def run(self) -> None:
        while await self._asked.wait():
            self._asked.clear()
            if self._tracked:
                with closing(SensorState(self._bus)) as world:
                    await race(
                        until(lambda: self._bus.now() >= self._until, math.inf),
                        *(
                            self._follow(name, camera, world)
                            for name, camera in self._robot.cameras
                        ),
                    )
                self._tracked = None

    async def refind(
        self, track: Track, frame: Frame, camera: Camera
    ) -> tuple[percepts.Detection, ...]:
        """Return a tracked object's detection in a frame, if it is there, and update its track.

        The score is the share of the object that is seen.
        """
        thing, others = track.thing, self._tracks.since(frame.stamp - SCENERY_S)
        scenery = KnownSurroundings(
            [t.thing for t in others if t is not track], self._perception.solids
        )

        def work() -> Match | None:
            return register(thing, self._perception.image(frame, camera, TRACKING_WIDTH), scenery)

        if not (match := await self._bus.offload(work, cost_s("track_frame"), quick=True)):
            return ()
        if track.thing is not thing:  # The other camera has moved it meanwhile.
            was, now = thing.box, track.thing.box
            shift, turn = match.shift + was.centre - now.centre, was.pose.yaw - now.pose.yaw
            match = match._replace(shift=shift, turn=match.turn + turn)
        moved, whole = replace(track), match.seen > WHOLE_SHARE
        moved.move(match, frame.stamp)
        if whole and frame.stamp >= track.stamp:
            track.thing, track.grasps, track.stamp = moved.thing, moved.grasps, frame.stamp
        return (replace(moved.detection(track.name, match.seen), whole=whole),)

    def _track(self, request: percepts.TrackRequest) -> m.Outcome:
        self._tracked = self._tracks.find(request.id)
        self._until = self._bus.now() + (TRACKED_S if self._tracked else 0.0)
        if request.id and not self._tracked:
            raise Failure(Code.BAD_INPUT, f"nothing with the id {request.id} has been seen")
        self._asked.set()
        return m.Outcome()

    async def _follow(self, name: str, camera: Camera, world: SensorState) -> bool:
        """Track in one camera whenever that camera is useful, until cancelled."""
        while True:
            await asyncio.sleep(POLL_S)
            with contextlib.suppress(Failure):  # Whoever waits for frames sees that none come.
                if self._worth(name, world):
                    with closing(CameraFeed(self._bus, self._robot, camera, world)) as feed:
                        await self._follow_in(feed, name, camera, world)

    async def _follow_in(
        self, feed: CameraFeed, name: str, camera: Camera, world: SensorState
    ) -> None:
        while (track := self._tracked) and self._worth(name, world):
            frame = await self._next(feed, camera)
            found = await self.refind(track, frame, camera)
            self._publish(frame, name, (track.name,), found)
            if name == "wrist" and any(each.whole for each in found):
                self._at_hand = self._bus.now()

    def _worth(self, camera: str, world: SensorState) -> bool:
        """Return whether a camera's frames are worth processing now.

        Frames are costly, so the head camera is not used while the wrist has the better view.
        """
        if camera == "head" or not self._tracked:
            return self._bus.now() - self._at_hand > AT_HAND_S
        tool = world.pose().matrix() @ self._kinematics.tool(world.joints(self._robot.arm.joints))
        return math.dist(tool[:3, 3], self._tracked.thing.box.centre) < AT_HAND_M
