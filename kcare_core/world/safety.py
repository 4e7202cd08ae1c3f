"""What the safety monitor last said, for the nodes that command or wait on it."""

import asyncio
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.messages import SafetyState
from kcare_core.comms.ports import SILENCE_S
from kcare_core.model.load import Load
from kcare_core.tasks import POLL_S, until

RELEASE_LAG_S = 1.5
"""How long a new goal waits for the manager's hold to end.

A client can hear that the graph is ready before this node hears that the hold has ended.
"""


class SafetyView:
    """The safety monitor's latest state, with checks that raise Failure on a stop."""

    def __init__(self, bus: Bus, on_state: Callable[[SafetyState], None] | None = None) -> None:
        self._bus, self._on_state, self._heard = bus, on_state, False
        self.state = SafetyState(bus.now(), stopped=False)
        self._last_stop = SafetyState(-math.inf, stopped=True)
        bus.subscribe(ports.SAFETY_STATE, self._read)

    def _read(self, state: SafetyState) -> None:
        self.state, self._heard = state, True
        if state.stopped:
            self._last_stop = state
        if self._on_state:
            self._on_state(state)

    @property
    def slowed_for_person(self) -> bool:
        return any("person" in authority.limit for authority in self.state.authorities)

    @property
    def load_bound(self) -> Load | None:
        """The box that the monitor takes the load for. It may include part of a nearby object."""
        if not self.state.load_size:
            return None
        depth, width, height = self.state.load_size
        in_tool = np.append(self.state.load_pose, (0, 0, 0, 1)).reshape(4, 4)
        return Load("", "box", (depth, width, height), in_tool)

    def now(self) -> float:
        """Return the `since` of work that begins now. This node's clock can lag the monitor's."""
        return max(self._bus.now(), self.state.stamp)

    async def admit(self) -> None:
        """Run `check` at the start of a goal, after waiting for a state that may be on its way."""
        await until(lambda: self._heard, self._bus.discovery_left_s())
        await until(lambda: self.state.code is not Code.NODE_LOST, RELEASE_LAG_S)
        self.check()

    async def interruption(self, since: float) -> NoReturn:
        """Raise Failure at the first stop after `since`, even if it has been released again."""
        while self._last_stop.stamp <= since:
            await asyncio.sleep(POLL_S)
        raise Failure(self._last_stop.code, self._last_stop.reason)

    @contextmanager
    def attribute_to_lost_pose(self) -> Iterator[None]:
        """Turn BLOCKED, UNREACHABLE and ABSENT failures into LOST while the pose is lost.

        From a wrong pose, paths seem blocked and things absent, so the pose is the real cause.
        """
        try:
            yield
        except Failure as failure:
            if self.state.lost and failure.code in (Code.BLOCKED, Code.UNREACHABLE, Code.ABSENT):
                raise Failure(Code.LOST, self.state.lost) from failure
            raise

    def check(self, token: int | None = None, since: float = math.inf) -> None:
        """Raise Failure if the robot is stopped, the monitor is lost or this lease was revoked.

        A monitor that has started `since` the caller's work began counts as lost.
        """
        if self.state.started > since:
            raise Failure(Code.NODE_LOST, "the safety_monitor node was restarted")
        if self.state.stopped:
            raise Failure(self.state.code, self.state.reason)
        if self._bus.now() - self.state.stamp > SILENCE_S:
            raise Failure(Code.NODE_LOST, f"the safety_monitor node was silent for {SILENCE_S:g} s")
        for revocation in self.state.revocations:
            if revocation.token == token:
                raise Failure(revocation.code, revocation.reason)
