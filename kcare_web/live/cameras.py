"""Pictures on demand. All viewers share each one, so twenty cost the robot no more than one."""

import asyncio
import time
from typing import Literal

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import answer
from kcare_core.comms.connection import RobotConnection
from kcare_core.comms.views import Picture, PictureRequest
from kcare_web.live.scene import draw
from kcare_web.worker_process import WorkerProcess

CameraName = Literal["head", "wrist", "scene"]
PERIOD_S, NAMED_S, DRAWING_S = 0.5, 20.0, 60.0


class PictureCache:
    """The newest picture from each camera, which is renewed when a viewer asks for it."""

    def __init__(self, link: RobotConnection, simulated: bool) -> None:
        self._link, self._simulated = link, simulated
        self._renderer = WorkerProcess("drawing the scene", DRAWING_S, yielding=True)
        self._newest: dict[str, tuple[float, asyncio.Task[Picture]]] = {}
        self._named: dict[str, float] = {}

    def close(self) -> None:
        for _, taking in self._newest.values():
            taking.cancel()
        self._renderer.close()

    async def picture(self, camera: CameraName, viewer: str) -> Picture:
        """Return a recent picture from a camera. Raises Failure.

        Every NAMED_S, one is taken in the viewer's own name, so that the robot announces who is
        looking.
        """
        if camera != "scene" and time.monotonic() - self._named.get(viewer, -NAMED_S) >= NAMED_S:
            (picture := await self._take(camera, viewer)).check()
            self._named[viewer] = time.monotonic()
            return picture
        began, taking = self._newest.get(camera, (0.0, None))
        if not taking or (taking.done() and time.monotonic() - began > PERIOD_S):
            taking = asyncio.create_task(answer(Picture, lambda: self._take(camera, viewer)))
            self._newest[camera] = time.monotonic(), taking
        (picture := await asyncio.shield(taking)).check()
        return picture

    async def _take(self, camera: CameraName, viewer: str) -> Picture:
        if camera != "scene":
            return await self._link.call(ports.PICTURE, PictureRequest(camera, viewer))
        if not self._simulated:
            raise Failure(Code.PRECONDITION, "only a simulator has a scene to show")
        snapshot = await self._link.next(ports.SNAPSHOT)
        return Picture(stamp=snapshot.stamp, jpeg=await self._renderer.do(draw, snapshot))
