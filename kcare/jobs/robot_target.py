"""A kcare robot as a target, on the ROS graph or in lockstep. It is a client of the agent."""

import asyncio
import contextlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from kcare.api.history import run_detail_of
from kcare.jobs import evidence
from kcare.jobs.bidding import Bidder
from kcare.jobs.readiness import Readiness
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.atom_text import say
from kcare_core.comms.bus import Goal
from kcare_core.comms.connection import RobotConnection
from kcare_core.config.setup import Setup
from kcare_core.finding import Finding
from kcare_core.home.hazards import is_medicine
from kcare_core.home.medicine import interval_minutes
from kcare_core.tasks import in_time, race, until
from kcare_jobs.model import StoredJob
from kcare_jobs.store.fleet import Bid, Kind
from kcare_jobs.targets.artifacts import keep
from kcare_jobs.targets.protocol import Attempt, CancelToken, StoreFacts
from robot_agent.status import GRIPPER
from robot_agent.symbolic.given import HINTS
from robot_agent.trace.reader import find_run

HARMLESS = ("move", "find")
AGENT_SHARE = 0.3
"""The goal's lease, as a share of the job's. It ends the goal if the worker dies or freezes."""
REST_S, NEWS_S = 60.0, 2.0


class RobotTarget:
    """A job target that sends each job to a kcare robot's agent."""

    def __init__(
        self,
        name: str,
        link: RobotConnection,
        setup: Setup,
        scope: str,
        skills: Collection[str] = (),
    ) -> None:
        """Use the robot on `link`. With no `scope`, it is in lockstep."""
        self.name, self.zone = name, setup.site.time_zone or ""
        self.keep_days = setup.site.privacy.keep_days
        self.kind: Kind = "simulated" if setup.settings.simulated or not scope else "real"
        self.link, self._site, self._on_graph = link, setup.site, bool(scope)
        self._ready, self._bidder = Readiness(link, setup, scope), Bidder(link, setup, skills)

    async def listen(self) -> None:
        await self._ready.listen()

    def hindrances(self) -> list[Finding]:
        return self._ready.hindrances()

    def now(self) -> float:
        return self.link.now()

    def world(self) -> dict[str, Any]:
        """Return the robot's beliefs as JSON: where each object is, and what stands open."""
        believed = self._ready.beliefs
        objects = {b.name: {"place": b.place, "source": b.source} for b in believed.objects}
        return {"objects": objects, "ajar": [*believed.ajar]}

    async def bid(self, job: StoredJob, facts: StoreFacts) -> Bid:
        state = evidence.assumed_state(self._site, self._ready.beliefs)
        return await self._bidder.bid(job, state.union(facts.handed))

    async def report_overdue(self, job: StoredJob, facts: StoreFacts) -> None:
        """Alert a carer to a reminder, a check or a medicine, or to a job that cannot be read."""
        with contextlib.suppress(Failure):
            if not any(map(self._is_care, (await self.bid(job, facts)).goals)):
                return
        why = "".join(f" {each.field}: {each.found}." for each in self.hindrances()[:1])
        text = f"The robot has not begun '{job.text[:200]}' in time.{why} Please come and look."
        call = m.Call(f"job {job.id} of {job.created:.0f}", text, m.INCIDENT)
        (await self.link.call(ports.RAISE, call)).check()

    def _is_care(self, goal: m.Atom) -> bool:
        return goal[0] in m.VISITS or (goal[0] == "delivered" and is_medicine(self._site, goal[1]))

    async def preflight(self, job: StoredJob | None, facts: StoreFacts) -> list[Finding]:
        """Return the errors that keep the robot from working, or from starting this job."""
        if (found := await self._ready.check()) or not job:
            return found
        bid = await self.bid(job, facts)
        return [Finding("error", **dict(why)) for why in (*bid.refusal, bid.waits) if why]

    async def perform(self, job: StoredJob, cancel_token: CancelToken) -> Attempt:
        """Make one attempt at the job. If one was cut off before, first see what is left."""
        # A hint is as old as the request, and what the robot has seen since is better.
        fresh = job.attempts == 1 and not job.cuts
        goals = [atom for atom in job.goals if fresh or atom[0] not in HINTS]
        held = {b.name for b in self._ready.beliefs.objects if b.place == GRIPPER}
        cancel_token.touched = bool(held & evidence.objects_in(self._site, goals))
        if job.cuts:
            goals, ending = await self._look_first(job, goals, cancel_token)
            if ending:
                return ending
        return await self._run(job, goals, cancel_token)

    async def verify(self, job: StoredJob, attempt: Attempt) -> Attempt:
        """Add a final picture to the attempt, and fail it if an observation contradicts a goal."""
        with contextlib.suppress(Failure):
            (frame := await self.link.call(ports.KEYFRAME, m.Empty())).check()
            days = self.keep_days
            picture = await asyncio.to_thread(keep, job, "final.jpg", frame.jpeg, self.name, days)
            attempt = replace(attempt, artifacts=(*attempt.artifacts, *picture))
        if attempt.code is not Code.OK:
            return attempt
        goals = [atom for atom in job.goals if atom[0] not in HINTS]
        observed = await self._observe()

        def wrong() -> m.Atom | None:
            return evidence.contradicted(goals, self._ready.beliefs, observed, job.began or 0.0)

        await until(lambda: not wrong(), NEWS_S)  # The beliefs can come after the result.
        if goal := wrong():
            message = f"The last observation does not show that {say(goal)}."
            return replace(attempt, code=Code.UNVERIFIED, message=message, lesson=message)
        return attempt

    async def _observe(self) -> tuple[m.Atom, ...]:
        (observation := await self.link.client.observe()).check()
        return observation.observed

    async def _look_first(
        self, job: StoredJob, goals: list[m.Atom], cancel_token: CancelToken
    ) -> tuple[list[m.Atom], Attempt | None]:
        """Return the goals that a cut-off job has left, or the Attempt if it ends here."""
        observed, believed = await self._observe(), self._ready.beliefs
        done = [n for n, g in enumerate(goals) if evidence.seen_placed(g, believed, job.began or 0)]
        left = goals[done[-1] + 1 :] if done else goals
        if not left:
            return [], Attempt(Code.OK, f"It was done before it was cut off: {say(goals[-1])}.")
        places = {b.name: b.place for b in believed.objects if b.place != GRIPPER}
        for name in sorted(evidence.objects_in(self._site, left)):
            if places.get(name) or ("holding", name) in observed:
                continue  # The plan begins with a look at that place.
            doubt = f"It was cut off, and I do not know what became of the {name}."
            if interval_minutes(self._site, name):  # To find it would prove nothing.
                return [], Attempt(Code.UNVERIFIED, doubt, doubt=True)
            looked = await self._run(job, [("found", name)], cancel_token)
            if looked.code is not Code.OK:
                lost = replace(looked, message=doubt, doubt=True)
                return [], lost if looked.code is Code.ABSENT else looked
        return left, None

    async def _run(
        self, job: StoredJob, goals: Sequence[m.Atom], cancel_token: CancelToken
    ) -> Attempt:
        def note(progress: m.TaskProgress | m.TaskResult) -> None:
            begun = [step.name for step in progress.steps if step.state != "pending"]
            cancel_token.touched |= any(name not in HARMLESS for name in begun)

        if cancel_token.cause:
            return Attempt(Code.CANCELLED, "Cancelled.")
        lease_s = AGENT_SHARE * cancel_token.lease_s * self._on_graph
        task = m.Task(job.text, 0, job.language, "", tuple(goals), lease_s)
        goal = await self.link.start(ports.RUN_TASK, task, note)
        try:
            parts: list[Any] = [
                goal.result(),
                cancel_token.stop_requested.wait(),
                self._renew(goal, lease_s),
            ]
            await race(*parts)
        finally:
            goal.cancel()
        try:
            note(result := await in_time(goal.result(), REST_S))
        except asyncio.TimeoutError:
            raise Failure(Code.NODE_LOST, "the agent did not confirm the cancel") from None
        cancel_token.touched |= (
            result.code is Code.NODE_LOST
        )  # Its last steps may not have been heard of.
        return await asyncio.to_thread(self._attempt, result)

    async def _renew(self, goal: Goal[m.TaskResult], lease_s: float) -> NoReturn:
        while True:
            await asyncio.sleep(lease_s / 5 or REST_S)
            with contextlib.suppress(Failure):
                control = m.Control(goal.id, "renew")
                await self.link.call(ports.TASK_CONTROL, control, lease_s / 5 or REST_S)

    def _attempt(self, result: m.TaskResult) -> Attempt:
        lesson = "" if result.success else result.message
        trace = {"kind": "run", "robot": self.name, "id": result.run_id}
        if not result.run_id:
            return Attempt(result.code, result.message, lesson=lesson)
        with contextlib.suppress(ConfigError):  # The agent may be on another machine.
            story = run_detail_of(run := find_run(result.run_id))
            trace["path"] = str(run)
            lesson = f"{story.root_cause}: {story.advice}" if story.root_cause else lesson
        return Attempt(result.code, result.message, lesson=lesson, artifacts=(trace,))
