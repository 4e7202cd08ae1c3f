"""Watching the floor in colour while the base is in use, for cords and for spills."""

import asyncio
import contextlib
import math
from contextlib import closing
from functools import partial

import cv2
import numpy as np

from kcare_core.codes import Failure
from kcare_core.comms import ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.comms.messages import INCIDENT
from kcare_core.comms.signals import MAP_FRAME, Places
from kcare_core.config.setup import Setup
from kcare_core.config.site import Site
from kcare_core.costs import cost_s
from kcare_core.geometry import Array, inside
from kcare_core.tasks import until
from kcare_core.world.rgbd import CameraFeed, Frame
from kcare_core.world.safety import SafetyView
from kcare_core.world.sensors import SensorState
from vision_bridge.cords import WORKING_WIDTH, FloorLines, find_cords
from vision_bridge.detectors.color import ColorDetector
from vision_bridge.perception import Perception
from vision_bridge.puddles import find_puddles
from vision_bridge.shapes.points import PointImage, voxel_downsample

PERIOD_S, RESTING_S = 0.5, 2.5
"""The time between looks, and how much longer it is while a standing robot knows of a cord."""
KEPT_S = 120.0
"""How long a cord that is out of sight is remembered. The monitor forgets the floor as soon."""
SAME_PUDDLE_M, REPORTED_S = 1.0, 6 * 3600.0
"""No second alert is raised for a puddle this near to one that was reported this lately."""
SPACING_M, MAX_POINTS = 0.03, 1000
GONE_PIXELS, BARE = 25, 0.99
"""A cord is gone once the share BARE of a square this wide around it shows floor with no line."""


class CordMap:
    """The cords that lie on the floor, as points (n, 2) in the map."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.points, self._stamps = np.empty((0, 2)), np.empty(0)

    def update(self, image: PointImage, found: FloorLines, stamp: float) -> None:
        """Add the cords that an image shows, and drop those that it shows to be gone."""
        seen = _outside_patterns(self._site, found.cords)
        shown = (found.floor & ~found.lines).astype(np.float32)
        bare = cv2.blur(shown, (GONE_PIXELS,) * 2, borderType=cv2.BORDER_CONSTANT) > BARE
        kept = ~_shown_in(bare, image, self.points) & (stamp - self._stamps < KEPT_S)
        points = np.vstack([seen, self.points[kept]])
        stamps = np.append(np.full(len(seen), stamp), self._stamps[kept])
        first = np.sort(voxel_downsample(np.insert(points, 2, 0, axis=1), SPACING_M)[0])
        self.points, self._stamps = points[first[:MAX_POINTS]], stamps[first[:MAX_POINTS]]


class FloorWatch:
    """Publishes the cords that the head camera shows, and alerts a carer to a spill."""

    def __init__(self, bus: Bus, setup: Setup, perception: Perception, alerts: AlertClient) -> None:
        self._bus, self._robot, self._perception = bus, setup.robot, perception
        self._site, self._colors, self._alerts = setup.site, ColorDetector(setup.site), alerts
        self._reported: list[tuple[float, Array]] = []
        self._map, self._safety = CordMap(setup.site), SafetyView(bus)
        self._cords = bus.publisher(ports.CORDS)

    async def run(self) -> None:
        while await until(self._base_in_use, math.inf):
            with closing(SensorState(self._bus)) as world:
                while self._base_in_use() or len(self._map.points):
                    began = self._bus.now()
                    with contextlib.suppress(Failure):  # The monitor sees to a silent camera.
                        await self._look(world)
                    await asyncio.sleep(began + PERIOD_S - self._bus.now())
                    await until(self._base_in_use, RESTING_S)

    def _base_in_use(self) -> bool:
        return any(each.resource == "base" for each in self._safety.state.authorities)

    async def _look(self, world: SensorState) -> None:
        with closing(CameraFeed(self._bus, self._robot, self._robot.cameras.head, world)) as feed:
            frame = await feed.next()
        read = partial(self._read, frame)
        puddles = await self._bus.offload(read, cost_s("floor_frame"), quick=True)
        self._cords.publish(Places(frame.stamp, MAP_FRAME, self._map.points))
        for middle in _outside_patterns(self._site, puddles):
            self._report(middle, frame.stamp)

    def _read(self, frame: Frame) -> Array:
        """Update the map of cords, and return the middles (n, 2) of the puddles in a frame."""
        image = self._perception.image(frame, self._robot.cameras.head, WORKING_WIDTH)
        self._map.update(image, lines := find_cords(image), frame.stamp)
        puddles = find_puddles(image, lines.floor, self._colors)
        return np.reshape([points.mean(axis=0) for points in puddles], (-1, 2))

    def _report(self, puddle: Array, now: float) -> None:
        self._reported = [each for each in self._reported if now - each[0] < REPORTED_S]
        if all(math.dist(puddle, at) > SAME_PUDDLE_M for _, at in self._reported):
            self._reported.append((now, puddle))
            boxes = self._site.boxes()
            near = min(boxes, key=lambda name: boxes[name].footprint_distance(puddle), default="")
            where = f" near {near}" * bool(near)
            text = f"Something seems to be spilt on the floor{where}. Someone could slip on it."
            self._alerts.start(text, INCIDENT)


def _outside_patterns(site: Site, points: Array) -> Array:
    for corners in site.floor_patterns.values():
        points = points[~inside(corners, points)]
    return points


def _shown_in(mask: Array, image: PointImage, points: Array) -> Array:
    """Return which points (n, 2) on the floor fall on a mask of the image."""
    columns, rows, _ = image.pixels_of(np.insert(points, 2, 0, axis=1))
    height, width = mask.shape
    return mask[rows.clip(0, height - 1).astype(int), columns.clip(0, width - 1).astype(int)]
