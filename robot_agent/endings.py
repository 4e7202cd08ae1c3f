"""After a failure the robot puts its load down and gets out of the way, or else tells someone."""

import asyncio
import contextlib
import math
from collections.abc import Callable

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import GOAL_TIMEOUT_S, Client
from kcare_core.safety import LYING, PRESSED, SafetyView

LOOK_S, SETTLED_S, RESTING_S = 0.5, 5.0, 1.5
"""A person or a program has the second to give the next order. Its own leases end in the third."""
LEFT_S = 60.0
"""A cancel, or a question with no answer, leaves a load in the gripper for no longer than this."""
TRIES, AGAIN_S, PRESSED_S = 3, 5.0, 20.0
_TAKEN_OVER = (Code.BUSY, Code.ESTOP)
_TOO_RISKY = (Code.HW_FAULT, Code.LOST)
"""After these, moving is the greater risk."""


class Endings:
    def __init__(
        self,
        client: Client,
        safety: SafetyView,
        learn: Callable[[tuple[m.Atom, ...]], None],
        say: Callable[[str, str], None],
        alert: Callable[[str], None],
    ) -> None:
        """`say` takes the name of a reply, and its text. `alert` takes words for a carer."""
        self._client, self._safety = client, safety
        self._learn, self._say, self._alert = learn, say, alert
        self._failure: m.Outcome | None = None
        self._ended = -math.inf

    def note(self, ending: m.Outcome) -> None:
        """Take the end of some work that moved the robot."""
        self._ended = self._client.bus.now()
        self._failure = None if ending.success or ending.code in _TAKEN_OVER else ending

    async def run(self, busy: Callable[[], bool]) -> None:
        """For ever."""
        while True:
            await asyncio.sleep(LOOK_S)
            state, failure, waited = self._safety.state, self._failure, self._waited()
            if not failure or busy() or state.code is Code.NODE_LOST:
                continue
            asked = failure.code in (Code.CANCELLED, Code.CLARIFY)
            if state.stopped or (state.authorities and waited > RESTING_S):
                self._failure = None  # Someone else has the robot.
            elif PRESSED in state.warnings and waited < PRESSED_S:
                continue
            elif waited > (LEFT_S if asked else SETTLED_S):
                settled = (asked and not state.load_size) or await self._settle(failure)
                # A request that only asks something leaves the robot as it was.
                if self._failure is failure and (settled or not busy()):
                    self._failure = None
                self._ended = self._client.bus.now()

    def _waited(self) -> float:
        return self._client.bus.now() - self._ended

    async def _settle(self, failure: m.Outcome) -> bool:
        """Return False if other work took over."""
        why = failure.message
        for attempt in range(TRIES * (failure.code not in _TOO_RISKY)):
            if {LYING, PRESSED} & set(self._safety.state.warnings):
                break
            parked = await self._park(backing=bool(attempt))
            if parked.code in (*_TAKEN_OVER, Code.CANCELLED) or self._failure is not failure:
                return False
            if parked.success and ("hand_empty",) in parked.observed:
                self._say("made_safe", "")
                return True
            why = f"{failure.message}; then {parked.message}"
            if parked.success or parked.code in _TOO_RISKY:
                break
            await asyncio.sleep(AGAIN_S)
            if self._failure is not failure or self._safety.state.authorities:
                return False
        self._alert(f"The robot could not finish, nor get out of the way: {why}")
        return True

    async def _park(self, backing: bool) -> m.Observation:
        client = self._client
        with contextlib.suppress(Failure):
            if backing:
                await client.back_off()
        try:
            result = await client.run(ports.RUN_SKILL, m.Step("park"), GOAL_TIMEOUT_S)
        except Failure as failure:
            return m.Observation(code=failure.code, message=failure.message)
        self._learn(result.observed)
        return result
