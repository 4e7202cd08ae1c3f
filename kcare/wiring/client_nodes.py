"""The heartbeats of the client nodes, and the manager's watchdog for them."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kcare.wiring.graph import CLIENT_NODES
from kcare_core import processes
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, every
from kcare_core.comms.messages import Heartbeat

SILENT_S, RESTARTING_S = 8.0, 60.0
"""How long a client node may be silent: SILENT_S normally, and RESTARTING_S after a reload.

SILENT_S allows for the libraries that a node loads late.
"""
MOST_EXCUSED = 0.9


def heartbeat_sender(bus: Bus, name: str, detail: str = "") -> Callable[[], None]:
    """Return the function that sends this process's heartbeat."""
    beat = Heartbeat(name, "active", detail, os.getpid(), processes.born(os.getpid()))
    return partial(bus.publisher(ports.heartbeat(name)).publish, beat)


async def send_heartbeats(bus: Bus, name: str) -> None:
    """Send the heartbeat of the node `name` until cancelled."""
    await every(ports.HEARTBEAT_S, heartbeat_sender(bus, name))


class ClientWatchdog:
    """A watchdog that kills a frozen client node, which the launcher then starts again."""

    def __init__(self, bus: Bus) -> None:
        self._beats: dict[str, Heartbeat] = {}
        self._left_s: dict[str, float] = {}
        self._queued_s: dict[str, float] = {}
        for name in CLIENT_NODES:
            bus.subscribe(ports.heartbeat(name), partial(self._hear, name))

    @property
    def states(self) -> tuple[Heartbeat, ...]:
        return tuple(self._beats.values())

    def expect_restarts(self) -> None:
        """Give every client node RESTARTING_S to come back after a reload."""
        self._left_s = dict.fromkeys(self._left_s, RESTARTING_S)

    def tick(self) -> None:
        """Count one heartbeat period, and kill any node that has been silent for too long.

        A wait for a CPU core is not silence, since the robot does not depend on these nodes.
        """
        for name, beat in self._beats.items():
            queued_s = processes.queued_s(beat.pid)
            waited_s = max(queued_s - self._queued_s.get(name, queued_s), 0.0)
            self._queued_s[name] = queued_s
            self._left_s[name] -= ports.HEARTBEAT_S - min(
                waited_s, MOST_EXCUSED * ports.HEARTBEAT_S
            )
            if self._left_s[name] < 0 and beat.state != "lost":
                self._beats[name] = replace(beat, state="lost", detail="fell silent")
                processes.kill(beat.pid, beat.born)

    def _hear(self, name: str, beat: Heartbeat) -> None:
        """Record a heartbeat. One in flight during a reload does not shorten the restart time."""
        left_s = self._left_s.get(name, 0.0)
        self._beats[name] = beat
        self._left_s[name] = left_s if left_s > RESTARTING_S - 2 else SILENT_S
