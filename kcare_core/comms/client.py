"""The client for the nodes' services and actions, used by the skills, the agent and the API."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms.bus import Bus, Goal
from kcare_core.comms.ports import Action, Feedback, Request, Result, Service
from kcare_core.geometry import Pose2D
from kcare_core.tasks import in_time, priority, race, until_paused, within

REST_TIMEOUT_S = 8.0
"""How long a cancelled goal has to bring the robot to rest and say so."""
RESET_TIMEOUT_S = 20.0
"""How long a reset may take. It waits for the drivers to recover."""
BACK_OFF_TIMEOUT_S = 40.0
NAVIGATION_TIMEOUT_S = 180.0
RECALL_TIMEOUT_S = 5.0
LOOK_TIMEOUT_S = 8.0
PLAN_TIMEOUT_S = 20.0
GOAL_TIMEOUT_S = 3600.0
"""A last-resort deadline for a goal, in case the agent's or the skills' shorter ones fail."""


class Client:
    """Calls the other nodes. Each call has a deadline, and raises Failure if it is missed."""

    def __init__(self, bus: Bus, detection_s: float = 0.0) -> None:
        """Wrap a bus. `detection_s` is how long the robot's detectors may take over one frame."""
        self.bus, self._detection_s = bus, detection_s

    async def stop(self, spoken: bool = False) -> m.Outcome:
        """Latch a stop. Under a `spoken` one, the robot still backs off and lets go when told."""
        return await self.bus.call(ports.SPOKEN_STOP if spoken else ports.STOP, m.Empty())

    async def assist(self) -> m.Outcome:
        """Turn a spoken stop into slow motion."""
        return await self.bus.call(ports.ASSIST, m.Empty())

    async def back_off(self) -> m.Outcome:
        return await self.bus.call(ports.BACK_OFF, m.Empty(), BACK_OFF_TIMEOUT_S)

    async def let_go(self) -> m.Outcome:
        """Release the load, because a person says that they are holding it."""
        return await self.bus.call(ports.LET_GO, m.Empty(), REST_TIMEOUT_S)

    async def reset(self) -> m.Outcome:
        """Release a latched stop."""
        return await self.bus.call(ports.RESET, m.Empty(), RESET_TIMEOUT_S)

    async def open_gripper(self) -> m.Outcome:
        """Open the gripper for a carer. This also works while the robot is stopped."""
        return await self.bus.call(ports.OPEN_GRIPPER, m.Empty(), REST_TIMEOUT_S)

    async def recall(self, name: str) -> percepts.Recollection:
        """Return where vision last saw what may have a name. If it does not answer, nowhere."""
        try:
            return await self.bus.call(ports.RECALL, percepts.RecallRequest(name), RECALL_TIMEOUT_S)
        except Failure:
            return percepts.Recollection()

    async def look(self, request: percepts.LookRequest) -> percepts.Sighting:
        """Return what a camera sees. Raises Failure with PERCEPTION_UNAVAILABLE if it cannot."""
        try:
            call = self.bus.call(ports.LOOK, request, LOOK_TIMEOUT_S + self._detection_s)
            sighting = await race(call, self._while_answering(ports.KEYFRAME))
        except Failure as failure:
            raise Failure(Code.PERCEPTION_UNAVAILABLE, failure.message) from failure
        sighting.check()
        return sighting

    async def navigate(self, pose: Pose2D) -> m.Outcome:
        """Drive the base to a pose in the map frame.

        Nav2 has no pause, so a pause cancels the goal and a resume sends it again.
        """
        outcome = None
        while outcome is None:
            await until_paused(False)
            work = self.run(ports.NAVIGATE, pose, NAVIGATION_TIMEOUT_S)
            outcome = await race(work, until_paused())
        return outcome

    async def list_skills(self) -> m.Catalogue:
        return await self.bus.call(ports.LIST_SKILLS, m.Empty())

    async def observe(self) -> m.Observation:
        """Return the atoms that the robot can sense without moving."""
        timeout_s = 2 * REST_TIMEOUT_S + self._detection_s
        call = self.bus.call(ports.OBSERVE, m.ObserveRequest(priority()), timeout_s)
        return await race(call, self._while_answering(ports.LIST_SKILLS))

    async def _while_answering(self, quick: Service[m.Empty, Any]) -> NoReturn:
        """Keep calling a quick service, and raise Failure once a call goes unanswered.

        A node that loads a model is slow, but only a lost one leaves a quick call unanswered.
        """
        while True:
            await asyncio.sleep(LOOK_TIMEOUT_S)
            await self.bus.call(quick, m.Empty(), LOOK_TIMEOUT_S)

    async def control(self, verb: str, text: str = "") -> m.Outcome:
        """Update, pause, resume or cancel the running request, or else the running skill."""
        control, timeout_s = m.Control("", verb, text), PLAN_TIMEOUT_S
        outcome = await self.bus.call(ports.TASK_CONTROL, control, timeout_s)
        if outcome.code is Code.PRECONDITION:
            return await self.bus.call(ports.SKILL_CONTROL, control, timeout_s)
        return outcome

    async def hear(self, text: str, timeout_s: float = PLAN_TIMEOUT_S) -> m.Outcome:
        """Have the agent check `text` for a call, such as one for help, and run no request.

        The outcome is a success if the text is no such call.
        """
        return await self.bus.call(ports.TASK_CONTROL, m.Control("", "hear", text), timeout_s)

    async def run(
        self,
        action: Action[Request, Feedback, Result],
        request: Request,
        timeout_s: float,
        on_feedback: Callable[[Feedback], None] | None = None,
        beside: Callable[[Goal[Result]], Awaitable[Any]] | None = None,
    ) -> Result:
        """Run a goal and return its result. It pauses with the caller's task, if it can.

        The goal never outlives this call: if the call is cancelled or runs out of time, or if
        `beside` raises Failure, it cancels the goal and waits for the robot to come to rest.
        """
        await until_paused(False)
        starting = asyncio.ensure_future(self.bus.start(action, request, on_feedback))
        try:
            goal = await asyncio.shield(starting)
        except asyncio.CancelledError:
            with contextlib.suppress(Failure):
                await _cancel_and_wait(await starting)
            raise
        parts = [goal.result(), self._pace(action, goal), *([beside(goal)] if beside else [])]
        try:
            return await within(race(*parts), timeout_s, action.name)
        except Failure as failure:
            await _cancel_and_wait(goal)
            return action.result(code=failure.code, message=failure.message)
        except asyncio.CancelledError:
            await _cancel_and_wait(goal)
            raise

    async def _pace(self, action: Action[Any, Any, Any], goal: Goal[Any]) -> NoReturn:
        while action.control:
            for verb in ("pause", "resume"):
                await until_paused(verb == "pause")
                await self.bus.call(action.control, m.Control(goal.id, verb))
        while True:
            await asyncio.Event().wait()


async def _cancel_and_wait(goal: Goal[m.Outcome]) -> None:
    goal.cancel()
    with contextlib.suppress(asyncio.TimeoutError):
        await in_time(goal.result(), REST_TIMEOUT_S)
