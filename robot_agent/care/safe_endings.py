"""After a failure the robot puts its load down and gets out of the way, or else tells someone."""

import asyncio
import contextlib
import math
from collections.abc import Callable
from typing import NoReturn

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import next_on
from kcare_core.comms.client import Client
from kcare_core.comms.safety_reasons import ASSISTING, LYING, PRESSED
from kcare_core.config.setup import Setup
from kcare_core.home.floor import AT_PLACE_M, Floor
from kcare_core.home.hazards import is_restricted
from kcare_core.home.parking import in_doorway
from kcare_core.tasks import race
from kcare_core.world.hazards import HazardView
from kcare_core.world.safety import SafetyView
from robot_agent.execution.skill_calls import run_skill
from robot_agent.memory.beliefs import Beliefs

LOOK_S, SETTLED_S, RESTING_S = 0.5, 5.0, 1.5
"""The polling period, the wait after a failure, and the wait for the robot's leases to end.

SETTLED_S gives a person or a program time for the next order. A lease that is still held after
RESTING_S is someone else's.
"""
LEFT_S = 60.0
"""After work that did not fail, how long the robot stays in the way or holds a load."""
HAZARDOUS_S = 75.0
"""How long putting down a hot or sharp load may take before a carer is told."""
TRIES, AGAIN_S, PRESSED_S = 3, 5.0, 20.0
_TAKEN_OVER = (Code.BUSY, Code.ESTOP)
_TOO_RISKY = (Code.HW_FAULT, Code.LOST)
"""The failures after which moving is riskier than staying put."""
_LEFT_BY_OTHERS = m.Outcome(message="it was left with a load beside a person")
DOCKED_M = 0.3


class SafeEndings:
    """Parks the robot when work has left it in the way, and alerts a carer if it cannot."""

    def __init__(
        self,
        setup: Setup,
        client: Client,
        safety: SafetyView,
        learn: Callable[[tuple[m.Atom, ...]], None],
        say: Callable[[str, str], None],
        alert: Callable[[str], None],
        beliefs: Beliefs,
    ) -> None:
        """`say` takes the name of a reply, and its text. `alert` takes words for a carer."""
        self._setup, self._client, self._safety = setup, client, safety
        self._learn, self._say, self._alert, self._beliefs = learn, say, alert, beliefs
        self._hazards = HazardView(client.bus, setup.site)
        self._ending: m.Outcome | None = None
        self._ended = -math.inf

    def note(self, ending: m.Outcome) -> None:
        """Record the outcome of some work that moved the robot."""
        self._ended = self._client.bus.now()
        self._ending = None if ending.code in _TAKEN_OVER else ending

    async def run(self, busy: Callable[[], bool]) -> None:
        """Watch for finished work and park the robot when that is due, until cancelled."""
        while True:
            await asyncio.sleep(LOOK_S)
            state, ending, waited = self._safety.state, self._ending, self._waited()
            if state.authorities and not busy() and waited > RESTING_S:
                # A program or an operator has the robot, and may leave it anywhere.
                self._ending, self._ended = _LEFT_BY_OTHERS, self._client.bus.now() - RESTING_S
                continue
            if not ending or busy() or state.code is Code.NODE_LOST:
                continue
            asked = ending.code in (Code.OK, Code.CANCELLED, Code.CLARIFY)
            if state.stopped or ASSISTING in state.warnings:
                self._ending = None
            elif PRESSED in state.warnings and waited < PRESSED_S:
                continue
            elif waited > (LEFT_S if asked else SETTLED_S):
                stays = asked and await self._may_stay(ending)
                settled = stays or await race(self._settle(ending, busy), self._watch_load())
                # A request that only asks something leaves the robot as it was.
                if self._ending is ending and (settled or not busy()):
                    self._ending = None
                self._ended = self._client.bus.now()

    async def _may_stay(self, ending: m.Outcome) -> bool:
        """Return whether the robot may stay where it is.

        It may keep holding what it was told to pick up, unless that is dangerous or a person is
        near. After a delivery or a visit, it does not stay where the person must stand to get up.
        """
        try:
            pose = (await next_on(self._client.bus, ports.POSE)).pose
        except Failure:
            return True
        site = self._setup.site
        gaps = (site.box(person).footprint_distance(pose[:2]) for person in site.sitters)
        at_person = min(gaps, default=math.inf) <= AT_PLACE_M
        goals = ending.goals if isinstance(ending, m.TaskResult) else ()
        served = any(goal[0] in ("delivered", *m.VISITS) for goal in goals)
        if served and (at_person or ending.success):  # They may sit elsewhere than the site says.
            return False
        dangerous = any(self._hazards.of(n) or is_restricted(site, n) for n in self._beliefs.held)
        kept = ending.success and not (at_person or dangerous)
        loaded = bool(self._safety.state.load_size)
        meant = ending is _LEFT_BY_OTHERS or (site.dock and site.dock.distance(pose) < DOCKED_M)
        return (kept or not loaded) and bool(meant or not in_doorway(Floor(self._setup), pose))

    async def _watch_load(self) -> NoReturn:
        """Alert a carer if a hot or sharp load stays held, as when a child is in the way."""
        await asyncio.sleep(HAZARDOUS_S)
        for name in self._beliefs.held if self._safety.state.load_size else ():
            if hazard := self._hazards.of(name):
                self._alert(
                    f"The robot cannot put down the {name}, which is {hazard}. Please come."
                )
        while True:
            await asyncio.Event().wait()

    def _waited(self) -> float:
        return self._client.bus.now() - self._ended

    async def _settle(self, ending: m.Outcome, busy: Callable[[], bool]) -> bool:
        """Park the robot, or else alert a carer. Return False if other work took over."""
        why = ending.message
        for attempt in range(TRIES * (ending.code not in _TOO_RISKY)):
            if {LYING, PRESSED} & set(self._safety.state.warnings):
                break
            parked = await self._park(backing=bool(attempt))
            if parked.code in (*_TAKEN_OVER, Code.CANCELLED) or self._ending is not ending:
                return False
            if parked.success and ("hand_empty",) in parked.observed:
                if ending.code is not Code.OK or ending is _LEFT_BY_OTHERS:
                    self._say("made_safe", "")
                return True
            why = f"{ending.message}; then {parked.message}"
            if parked.success or parked.code in _TOO_RISKY:
                break
            await asyncio.sleep(AGAIN_S)
            if self._ending is not ending or busy():
                return False
        self._alert(f"The robot could not finish, nor get out of the way: {why}")
        return True

    async def _park(self, backing: bool) -> m.Observation:
        client = self._client
        with contextlib.suppress(Failure):
            if backing:
                await client.back_off()
        return await run_skill(client, "park", self._learn)
