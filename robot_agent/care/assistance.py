"""Assist mode: from a call for help until the reset, the robot does only what helps, slowly."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import Client
from kcare_core.comms.safety_reasons import ASSISTING, CALLED_OUT
from kcare_core.tasks import until
from kcare_core.world.safety import SafetyView

EASE_TIMEOUT_S = 2.0
"""How long to wait for the safety monitor to report that it has eased a stop."""


class Assistance:
    """Tracks whether a call for help has stopped the robot, and lets it move to assist."""

    def __init__(self, client: Client, safety: SafetyView) -> None:
        self._client, self._safety = client, safety
        self._called, self._stood, self._heard = False, False, 0
        self._turn = asyncio.Lock()
        client.bus.subscribe(ports.ALERTS, self._hear_alerts)

    @property
    def due(self) -> bool:
        """Whether the robot is stopped or assisting because of a call for help."""
        state = self._safety.state
        return self._called and (CALLED_OUT in state.reason or ASSISTING in state.warnings)

    def note_call(self) -> None:
        self._called = True

    def hear(self, state: m.SafetyState) -> None:
        """Forget the call once the stop is reset, so that a later "stop" is only a stop."""
        stood, self._stood = self._stood, state.code is Code.ESTOP or ASSISTING in state.warnings
        self._called &= self._stood or not stood

    @contextlib.asynccontextmanager
    async def eased_stop(self) -> AsyncIterator[None]:
        """Ease the stop for the block, and latch it again whatever happens. Raises Failure."""
        safety, client = self._safety, self._client
        if self._turn.locked() and ASSISTING in safety.state.warnings:
            raise Failure(Code.BUSY, "I am on my way with something already")
        async with self._turn:
            (await client.assist()).check()
            try:
                await until(lambda: ASSISTING in safety.state.warnings, EASE_TIMEOUT_S)
                await asyncio.sleep(ports.HEARTBEAT_S)  # Let the skills node learn of it too.
                yield
            finally:
                if ASSISTING in safety.state.warnings:  # Else it is stopped, or has been reset.
                    with contextlib.suppress(Failure):
                        await asyncio.shield(client.stop(spoken=True))

    def _hear_alerts(self, news: m.Alerts) -> None:
        """Note new calls for help, which another node may have raised while this one restarted."""
        calls = [each.id for each in news.alerts if each.kind in (m.HELP, m.SELF_HARM)]
        self._called |= max(calls, default=0) > self._heard
        self._heard = max([self._heard, *calls])
