"""Watching the floor in colour while the base is in use, for cords, spills and falls."""

import asyncio
import contextlib
import math
from contextlib import closing
from functools import partial

import numpy as np

from kcare_core.codes import Failure
from kcare_core.comms import ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.comms.messages import INCIDENT
from kcare_core.comms.safety_reasons import LYING
from kcare_core.comms.signals import MAP_FRAME, Places
from kcare_core.config.setup import Setup
from kcare_core.costs import cost_s
from kcare_core.geometry import Array
from kcare_core.tasks import until
from kcare_core.world.rgbd import CameraFeed, Frame
from kcare_core.world.safety import SafetyView
from kcare_core.world.sensors import SensorState
from vision_bridge.cord_map import CordMap, outside_patterns
from vision_bridge.cords import WORKING_WIDTH, find_cords
from vision_bridge.detectors.color import ColorDetector
from vision_bridge.people.watch import PeopleWatch
from vision_bridge.perception import Perception
from vision_bridge.puddles import find_puddles
from vision_bridge.recent_places import RecentPlaces
from vision_bridge.shapes.points import PointImage

PERIOD_S, RESTING_S = 0.5, 2.5
"""The time between looks, and how much longer it is while a standing robot knows of a cord."""
SAME_PUDDLE_M, REPORTED_S = 1.0, 6 * 3600.0
"""No second alert is raised for a puddle this near to one that was reported this lately."""


class FloorHazards:
    """Publishes the cords that the head camera shows, and alerts a carer to a spill."""

    def __init__(
        self,
        bus: Bus,
        setup: Setup,
        perception: Perception,
        alerts: AlertClient,
        people: PeopleWatch,
    ) -> None:
        self._people = people
        self._bus, self._robot, self._perception = bus, setup.robot, perception
        self._site, self._colors, self._alerts = setup.site, ColorDetector(setup.site), alerts
        self._reported = RecentPlaces(SAME_PUDDLE_M)
        self._map, self._safety = CordMap(setup.site), SafetyView(bus)
        self._cords = bus.publisher(ports.CORDS)

    async def run(self) -> None:
        while await until(self._is_due, math.inf):
            with closing(SensorState(self._bus)) as world:
                while self._is_due() or len(self._map.points):
                    began = self._bus.now()
                    with contextlib.suppress(Failure):  # The monitor sees to a silent camera.
                        await self._look(world)
                    await asyncio.sleep(began + PERIOD_S - self._bus.now())
                    await until(self._is_due, RESTING_S)

    def _is_due(self) -> bool:
        state = self._safety.state
        return LYING in state.warnings or any(each.resource == "base" for each in state.authorities)

    async def _look(self, world: SensorState) -> None:
        with closing(CameraFeed(self._bus, self._robot, self._robot.cameras.head, world)) as feed:
            frame = await feed.next()
        read = partial(self._read, frame)
        image, puddles = await self._bus.offload(read, cost_s("floor_frame"), quick=True)
        self._cords.publish(Places(frame.stamp, MAP_FRAME, self._map.points))
        for middle in outside_patterns(self._site, puddles):
            self._report(middle, frame.stamp)
        await self._people.watch_floor(frame, image)

    def _read(self, frame: Frame) -> tuple[PointImage, Array]:
        """Update the map of cords. Return a frame's points, and its puddles' middles (n, 2)."""
        image = self._perception.image(frame, self._robot.cameras.head, WORKING_WIDTH)
        self._map.update(image, lines := find_cords(image), frame.stamp)
        puddles = find_puddles(image, lines.floor, self._colors)
        return image, np.reshape([points.mean(axis=0) for points in puddles], (-1, 2))

    def _report(self, puddle: Array, now: float) -> None:
        if not self._reported.has(puddle, now):
            self._reported.add(puddle, now + REPORTED_S)
            boxes = self._site.boxes()
            near = min(boxes, key=lambda name: boxes[name].footprint_distance(puddle), default="")
            where = f" near {near}" * bool(near)
            text = f"Something seems to be spilt on the floor{where}. Someone could slip on it."
            self._alerts.start(text, INCIDENT)
