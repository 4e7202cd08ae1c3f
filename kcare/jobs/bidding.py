"""A robot's bid for a job: the job's goals, the objects that it needs, and how far away it is."""

import asyncio
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from kcare.jobs.evidence import objects_in
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.client import PLAN_TIMEOUT_S
from kcare_core.comms.connection import RobotConnection
from kcare_core.comms.messages import Atom
from kcare_core.comms.planning import Plan, PlanRequest
from kcare_core.config import privacy_rules
from kcare_core.config.setup import Setup
from kcare_core.declaration import dump_declarations, parse_declarations
from kcare_core.geometry import Pose2D
from kcare_core.text.names import choices, fold
from kcare_core.world.battery import FRESH_S, shortfall
from kcare_jobs.model import PRIORITIES, Refusal, StoredJob
from kcare_jobs.parsing.parts import parts_of
from kcare_jobs.store.fleet import Bid
from robot_agent.context import Context, Dialogue
from robot_agent.symbolic.given import HINTS, check_goals
from robot_agent.symbolic.tidying import with_tidying

if TYPE_CHECKING:
    from kcare_core.home.floor import Floor

BEFORE_M, ROOM_M = 0.5, 0.1
"""How far in front of a place a route ends (BEFORE_M), and the base's clearance there (ROOM_M)."""


class Bidder:
    """A maker of one robot's bids, which plans each job to see whether the robot can do it."""

    def __init__(self, link: RobotConnection, setup: Setup, skills: Collection[str]) -> None:
        """Bid with only the given `skills`, or with all of the robot's if there are none."""
        self._link, self._setup, self._allowed = link, setup, {fold(name) for name in skills}

    async def bid(self, job: StoredJob, state: set[Atom]) -> Bid:
        """Plan the job from `state`, and return a bid. Raises Failure if the robot is silent."""
        site = self._setup.site
        (catalogue := await self._link.client.list_skills()).check()
        every = parse_declarations(catalogue.declarations)
        skills = {s.name: s for s in every if fold(s.name) in (self._allowed or {fold(s.name)})}
        declared = dump_declarations(skills.values())
        plan = await (self._for_goals if job.goals else self._for_words)(job, state, declared)
        if plan.code is Code.CLARIFY:
            return Bid(
                code=plan.code, message=plan.message, options=plan.options, dialogue=plan.dialogue
            )
        if plan.code is Code.NODE_LOST:
            plan.check()
        if not plan.success:
            wanted, fix = "what this robot can do", "word it anew, or give it to another robot"
            if self._allowed:
                wanted += f" with {choices(skills)}"
            why = Refusal(code="skills", field="text", expected=wanted, found=plan.message, fix=fix)
            return Bid(code=plan.code, message=plan.message, refusal=(why,))
        named = [
            (step.name, *skills[step.name].bind(step.inputs, site).values()) for step in plan.steps
        ]
        picks = [step for step in named if step[0] == "pick"]
        if too_heavy := self._overweight(objects_in(site, picks)):
            return Bid(code=Code.REFUSED, message=str(too_heavy), refusal=(too_heavy,))
        places = (
            name for step in named for name in step[1:] if name in (*site.standing, *site.sitters)
        )
        return Bid(
            await self._distance_m(next(places, "")),
            job.goals or (*plan.expected, *plan.goals),
            frozenset(objects_in(site, [*plan.goals, *picks])),
            plan.language,
            () if job.goals else parts_of(job.text, plan.goals, plan.expected),
            waits=await self._not_yet(job, [step[1:] for step in named]),
        )

    async def _not_yet(self, job: StoredJob, steps: list[tuple[str, ...]]) -> Refusal | None:
        """Return why the job must wait, for quiet hours or for charge, or None.

        Quiet hours let a job through that has a time of its own, or a high priority.
        """
        setup, link = self._setup, self._link
        timed = job.due or job.deadline or job.priority >= PRIORITIES["high"]
        if not timed and privacy_rules.quiet(setup.site, link.now()):
            hours, fix = f"quiet hours, {setup.site.privacy.quiet_hours}", "give it a high priority"
            return Refusal(code="quiet", field="privacy", expected="day", found=hours, fix=fix)
        if battery := setup.robot.battery:
            charge = await link.next(ports.battery_topic(battery.topic), FRESH_S)
            if why := shortfall(setup, charge.share, (await link.next(ports.POSE)).pose, steps):
                wanted, fix = "enough charge", "let it charge"
                return Refusal(
                    code="battery", field=battery.topic, expected=wanted, found=why, fix=fix
                )
        return None

    async def _for_words(self, job: StoredJob, state: set[Atom], declared: str) -> Plan:
        asked = job.dialogue if job.answers else {}
        waiting = Dialogue.model_validate_json(asked["state"]) if asked else None
        context = Context(language=job.language, dialogue=waiting)
        plan = await self._plan(
            job.answers[-1] if asked else job.text, (), state, declared, context
        )
        if waiting and plan.dialogue and not Dialogue.model_validate_json(plan.dialogue).answers:
            # It would be read as a new request, under this job's text.
            again = {"message": asked["question"], "options": tuple(asked["options"])}
            return Plan(code=Code.CLARIFY, dialogue=asked["state"], **again)
        return plan

    async def _for_goals(self, job: StoredJob, state: set[Atom], declared: str) -> Plan:
        try:
            check_goals(self._setup.site, job.goals)
        except Failure as failure:
            return Plan(code=failure.code, message=failure.message)
        said = [atom for atom in job.goals if atom[0] in ("expected", "unlocated")]
        moved = {atom[1] for atom in said}
        state = {a for a in state if a[0] not in ("expected", "unlocated") or a[1] not in moved}
        goals = [atom for atom in job.goals if atom[0] not in HINTS]
        if not (agenda := with_tidying(self._setup.site, frozenset(state.union(said)), goals)):
            return Plan()
        return await self._plan("", agenda, state.union(said), declared, Context(offline=True))

    async def _plan(
        self, text: str, goals: Sequence[Atom], state: set[Atom], declared: str, context: Context
    ) -> Plan:
        settings, told = self._setup.settings, context.model_dump_json()
        request = PlanRequest(text, tuple(goals), tuple(sorted(state)), declared, told)
        return await self._link.call(
            ports.PLAN, request, PLAN_TIMEOUT_S + 2 * settings.llm_timeout_s
        )

    def _overweight(self, names: set[str]) -> Refusal | None:
        most = self._setup.robot.safety.max_payload
        for name in sorted(names):
            if (mass := self._setup.site.item(name).mass) > most:
                wanted, fix = f"at most {most:g} kg", "give it to a stronger robot"
                return Refusal(
                    code="skills", field=name, expected=wanted, found=f"{mass:g} kg", fix=fix
                )
        return None

    async def _distance_m(self, place: str) -> float:
        if not place:
            return 0.0
        pose = (await self._link.next(ports.POSE)).pose
        return round(await asyncio.to_thread(self._route_m, pose, place), 1)

    def _route_m(self, start: Pose2D, place: str) -> float:
        """Return the length of the route to a place, since a nearby robot may be behind a wall."""
        from kcare_skills.navigation.route import plan_route

        floor, radius, box = self._floor, self._setup.robot.base.radius, self._setup.site.box(place)
        front = np.array(box.pose.compose(Pose2D(box.depth / 2 + BEFORE_M))[:2])
        free = floor.roomy(radius + ROOM_M)
        goal = free[np.linalg.norm(free - front, axis=1).argmin()] if len(free) else front
        ends = np.array([start[:2], goal])
        route = plan_route(floor, radius, np.empty((0, 2)), *ends)
        return float(
            np.linalg.norm(np.diff(ends if route is None else route, axis=0), axis=1).sum()
        )

    @cached_property
    def _floor(self) -> "Floor":
        from kcare_core.home.floor import Floor

        return Floor(self._setup)
