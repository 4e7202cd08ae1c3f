"""Detection of contacts that no motion check ends: a stalled base, and a crushing force at rest."""

import asyncio
import contextlib
from collections.abc import Callable

from kcare_core.codes import Failure
from kcare_core.comms.safety_reasons import PRESSED, STALLED
from kcare_core.comms.signals import Velocity
from kcare_core.config.setup import Setup
from safety_monitor.checks.arm.effort import crushed
from safety_monitor.checks.base.progress import StallDetector
from safety_monitor.motions.backing import BackOff
from safety_monitor.mux.mux import Mux
from safety_monitor.senses.senses import Senses

DOCKED_M = 0.1
"""Within this distance of its dock, the base is meant to meet something, so a stall is no fault."""


class Contacts:
    """Latches a mild stop when the base stalls or the resting arm is pressed too hard."""

    def __init__(
        self,
        setup: Setup,
        mux: Mux,
        senses: Senses,
        backing: BackOff,
        latch: Callable[[str, bool], None],
    ) -> None:
        """`latch` takes the reason for a stop, and whether it is mild."""
        self._mux, self._senses, self._backing, self._latch = mux, senses, backing, latch
        self._safety, self._dock = setup.robot.safety, setup.site.dock
        self._progress, self._stalled = StallDetector(setup.robot.base), asyncio.Event()

    def watch(self, sent: Velocity) -> None:
        """Look for a stall or a crushing force.

        Call it at each tick, with what the base was sent.
        """
        mux, body = self._mux, self._senses.body
        if not (body.odometry and body.states):
            return
        pose = body.estimate.compose(body.odometry[-1].pose)
        docking = self._dock and self._dock.distance(pose) < DOCKED_M
        if self._progress.stalled(sent, pose) and not (docking or mux.stops.latched):
            self._latch(STALLED, True)
            self._stalled.set()
        resting = not (mux.stops.latched or mux.pressed or mux.gates["arm"].moving(sent.stamp))
        if resting and crushed(joint_feedback := self._senses.joint_feedback(), self._safety):
            self._latch(f"{PRESSED} with {joint_feedback.force:.0f} N", True)

    async def ease_off(self) -> None:
        """Back the base off a little after each stall, or its wheels would go on pressing.

        It runs until cancelled.
        """
        while await self._stalled.wait():
            with contextlib.suppress(Failure):
                await self._backing.undo()
            self._stalled.clear()
