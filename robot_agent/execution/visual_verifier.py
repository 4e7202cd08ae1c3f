"""Keyframes for the trace, and the last layer of verification: a model's check of a keyframe."""

import asyncio
import contextlib

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.atom_text import say
from kcare_core.comms.bus import Bus
from kcare_core.comms.planning import Claim
from kcare_core.comms.tracing import Keyframe
from robot_agent.trace.records import TraceInput, TraceRecord
from robot_agent.trace.writer import Trace

FRAME_S, LOOK_S = 2.0, 20.0
FRESH_S = 20.0
"""The greatest age at which a keyframe still counts as evidence about a goal."""


class VisualVerifier:
    """Saves keyframes, and has a vision-language model confirm goals if there is one."""

    def __init__(self, bus: Bus, trace: Trace, sees: bool) -> None:
        self._bus, self._trace, self._sees = bus, trace, sees
        self._looks: list[asyncio.Future[str]] = []

    async def for_model(self) -> bytes:
        """Return the latest keyframe as a JPEG, or no bytes if the model takes no images."""
        return (await self._frame()).jpeg if self._sees else b""

    async def keep(self, cause: TraceRecord) -> Keyframe:
        """Save the latest keyframe in the trace, and return it."""
        if (frame := await self._frame()).jpeg:
            self._trace.add_frame(frame.jpeg, frame.stamp, cause)
        return frame

    async def check(self, goal: m.Atom, sensed: TraceRecord) -> None:
        """Save a keyframe for a reached goal, and have the model check it in the background."""
        if goal[0] != "robot_at" and (frame := await self.keep(sensed)).jpeg and self._sees:
            self._looks.append(asyncio.ensure_future(self._look(goal, frame, sensed)))

    async def settle(self) -> None:
        """Wait for the model's checks. Raise Failure if it saw that a goal does not hold."""
        for doubt in await asyncio.gather(*self._looks):
            if doubt:
                raise Failure(Code.UNVERIFIED, doubt)

    def close(self) -> None:
        for look in self._looks:
            look.cancel()
        self._looks.clear()

    async def _look(self, goal: m.Atom, frame: Keyframe, sensed: TraceRecord) -> str:
        age_s, verdict = round(self._bus.now() - frame.stamp, 2), "unknown"
        with contextlib.suppress(Failure):
            if age_s <= FRESH_S:
                seen = await self._bus.call(ports.CHECK, Claim(say(goal), frame.jpeg), LOOK_S)
                verdict = seen.message if seen.success else f"unknown ({seen.message})"
        inputs = [TraceInput(fact="a keyframe", age_s=age_s, source="vision_bridge")]
        self._trace.add(
            "check", f"the model, on whether {say(goal)}: {verdict}", sensed, inputs=inputs
        )
        return f"my sensors say that {say(goal)}, but it does not look so" * (verdict == "no")

    async def _frame(self) -> Keyframe:
        try:
            return await self._bus.call(ports.KEYFRAME, m.Empty(), FRAME_S)
        except Failure:
            return Keyframe()
