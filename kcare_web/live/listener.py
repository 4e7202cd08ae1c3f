"""Turning the robot's messages into the dashboard's events."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms.connection import RobotConnection, on_this_loop
from kcare_core.comms.signals import Places, PoseEstimate, Route
from kcare_web.live.events import Events

PULSE_S = 0.25
FRESH_S = 2.0
"""The age beyond which the robot's pose or a person is left out of a pulse."""
MAX_ROUTE = 60
_QUICK: tuple[ports.Topic[Any], ...] = (ports.POSE, ports.NEARBY, ports.ROUTE)


class RobotListener:
    """A subscriber to the robot's topics, which feeds the events and the pulse."""

    def __init__(self, link: RobotConnection, events: Events) -> None:
        self._link, self._events, self.viewers = link, events, 0
        self._heard = -math.inf
        """When the monitor last spoke, on this machine's own clock."""
        self._moving: dict[type, Any] = {}
        self.seen: dict[str, tuple[float, float, float]] = {}
        """The x, the y and the stamp of each thing's last sighting."""

    async def listen(self) -> None:
        set_state = self._events.set_state
        hearers: dict[ports.Topic[Any], Callable[[Any], None]] = {
            ports.SAFETY_STATE: self._hear_monitor,
            ports.GRAPH_STATE: lambda graph: set_state("nodes", graph.nodes),
            ports.RUN_STATE: partial(set_state, "run"),
            ports.BELIEFS: partial(set_state, "beliefs"),
            ports.ALERTS: lambda message: set_state("alerts", message.alerts),
            ports.ANNOUNCEMENTS: partial(self._events.add, "announcement"),
            ports.SIGHTINGS: self._see,
        }
        for topic, hear in hearers.items():
            await self._link.listen(topic, on_this_loop(hear))

    @property
    def live(self) -> bool:
        """Whether the safety monitor has been heard lately."""
        return time.monotonic() - self._heard < ports.SILENCE_S

    async def run(self, on_pulse: Callable[[], None]) -> None:
        """Call `on_pulse` every PULSE_S, and publish a pulse if there are viewers.

        The high-rate topics are read only while there are viewers.
        """
        while True:
            with contextlib.ExitStack() as stack:
                for topic in _QUICK * bool(self.viewers):
                    stack.callback(await self._link.listen(topic, self._note))
                watched = bool(self.viewers)
                while watched == bool(self.viewers):
                    on_pulse()
                    if watched:
                        self._events.set_pulse(self._pulse())
                    await asyncio.sleep(PULSE_S)
            self._moving.clear()

    def _pulse(self) -> dict[str, Any]:
        now, newest = self._link.now(), dict(self._moving)
        pose, legs = (
            found if (found := newest.get(kind)) and now - found.stamp < FRESH_S else None
            for kind in (PoseEstimate, Places)
        )
        route = newest[Route].points if Route in newest else None
        return {
            "now": now,
            "sent": time.monotonic(),
            "live": self.live,
            "pose": pose and [round(value, 3) for value in pose.pose],
            "people": legs.points.round(2).tolist() if legs else [],
            "route": [] if route is None else route[:: len(route) // MAX_ROUTE + 1].tolist(),
            "seen": self.seen,
        }

    def _note(self, message: object) -> None:
        self._moving[type(message)] = message

    def _hear_monitor(self, state: m.SafetyState) -> None:
        self._heard = time.monotonic()
        self._events.set_state("safety", replace(state, stamp=0.0, revocations=()))

    def _see(self, seen: percepts.Seen) -> None:
        for found in seen.detections:
            x, y, _ = found.position
            self.seen[found.name] = round(x, 2), round(y, 2), seen.stamp
