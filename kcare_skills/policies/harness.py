"""Making a pick with one of several policies: gather evidence, route, hand off and record."""

import asyncio
import contextlib
import logging
import math
from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.config import privacy_rules
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, apply
from kcare_core.model.kinematics import Kinematics
from kcare_core.tasks import emit, race
from kcare_skills.manipulation.grasping import Grasping
from kcare_skills.motion.targets import Reach
from kcare_skills.policies import handoff
from kcare_skills.policies.contracts import preflight
from kcare_skills.policies.evidence import HeadEvidence
from kcare_skills.policies.executor import PolicyExecutor, call_policy
from kcare_skills.policies.library import PLANNER, library
from kcare_skills.policies.memory.episodes import Episode, vector
from kcare_skills.policies.memory.recall import Retrieved
from kcare_skills.policies.memory.store import GraspOutcome, PolicyStore, store_file
from kcare_skills.policies.memory_bridge import StartRegion
from kcare_skills.policies.observer import GraspObserver
from kcare_skills.policies.port import Policy
from kcare_skills.policies.router import Option, estimate_option

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

logger = logging.getLogger(__name__)

ROUTING_S, KEEPING_S = 0.05, 0.1
REROUTED = (Code.GRASP_FAILED, Code.POLICY_FAILED, Code.UNREACHABLE, Code.DROPPED)
POLICY_FAULTS = (*REROUTED, Code.UNSAFE, Code.UNVERIFIED)
"""The failures that count against a policy."""


@dataclass(frozen=True)
class RoutingDecision:
    """The policy chosen for one try, with its estimate, its retrieved memory and the reasons."""

    option: Option
    policy: Policy
    memory: Retrieved
    reasons: str


class Harness:
    """The grasp strategy that routes each pick to the best policy, and reroutes on failure."""

    tries = 3

    def __init__(self, body: "Body", setup: Setup) -> None:
        """Load the policies and their store. Raises ConfigError for a card that does not fit."""
        self._body, self._seed, self._kinematics = body, setup.settings.seed, Kinematics(body.robot)
        self.library = library(setup.policies)
        for name, entry in self.library.items():
            if entry.card.server:
                privacy_rules.require(body.site, entry.card.server, name)
            for f in preflight(entry.card, body.robot):
                if f.level == "error":
                    raise ConfigError(f"{name}: {f.field}: expected {f.expected}; found {f.found}")
        self.store = PolicyStore(store_file(setup, setup.settings.simulated or not body.bus.scope))
        for name in self.library:
            self.store.recall(name)  # So that the first route is as quick as the rest.

    async def take(self, grasping: Grasping) -> list[dict[str, Any]]:
        """Grasp and lift the object, and return a record of each try.

        Raises Failure, with REFUSED if no policy covers the pick.
        """
        body, failures, tries = self._body, Counter[str](), list[dict[str, Any]]()
        while True:
            await body.arm.fold()
            looks = await handoff.look(grasping)
            choose = partial(self.route, grasping, looks, body.arm.tool(), failures)
            route = await body.bus.offload(choose, ROUTING_S)
            emit("routed", route.reasons)
            name, failure = route.policy.card.name, await self._try(grasping, route, looks)
            tries.append(
                {"policy": name, "reasons": route.reasons, "code": failure and failure.code.value}
            )
            if not failure:
                return tries
            emit("routed", f"{name} failed ({failure.code.value}): {failure.message}")
            if failure.code not in REROUTED or len(tries) == self.tries or body.payload.load:
                raise failure
            failures[name] += 1
            await body.world.until_rest()
            await body.gripper.open()

    def route(
        self, grasping: Grasping, looks: HeadEvidence, tool: Array, failures: Counter[str]
    ) -> RoutingDecision:
        """Choose the policy with the best score for this pick. It runs off the event loop."""
        body, found, measures = self._body, grasping.found, looks.measures()
        place, shape = grasping.survey.under(found), found.shape
        routes, unfit, private = [], [], self._private_room(grasping)
        for name, entry in self.library.items():
            card, prompt = entry.card, entry.card.prompt_for(found.name)
            policy = entry.made(self.store.version(card))
            memory = self.store.recall(name).retrieve(prompt, looks.image)
            lack = card.covers.lacks(
                found.name, shape, found.size[2], body.site.kind(place), body.robot
            )
            lack = lack or policy.lacks(prompt)
            if private and card.server and not privacy_rules.on_robot(card.server):
                lack = f"its server gets no image of the {private}"
            if not lack and card.starts == "memory" and not memory.trajectories:
                lack = "its memory is empty, so there is no state to start it from"
            if lack:
                unfit.append(f"{name}: {lack}")
                continue
            evidence = self.understand(measures, memory, self._state(grasping, tool))
            option = estimate_option(
                card, evidence, shape, self.store.outcomes(name), failures[name]
            )
            routes.append((option, policy, memory))
        if not routes:
            raise Failure(Code.REFUSED, f"no policy covers the {found.name}; {'; '.join(unfit)}")
        routes.sort(key=lambda each: -each[0].score)
        best = routes[0][0]
        facts = ", ".join(f"{key} {round(value, 4):.2g}" for key, value in best.evidence.items())
        others = [*(f"over {option}" for option, *_ in routes[1:]), *(f"not {u}" for u in unfit)]
        return RoutingDecision(
            *routes[0], ". ".join([str(best), *others, best.card.cut, f"evidence: {facts}"])
        )

    def understand(
        self, measures: dict[str, float], memory: Retrieved, state: Array
    ) -> dict[str, float]:
        """Return the measures, plus how well a policy's memory matches the task and the state."""
        if not memory.trajectories:
            return measures
        support = float(StartRegion(memory.trajectories).support(state[None])[0])
        return measures | {"semantic": memory.semantic, "visual": memory.visual, "state": support}

    def _state(self, grasping: Grasping, tool: Array) -> Array:
        """Return the tool's pose relative to the grasp, as a 6-vector.

        No grasp has been planned yet, so it is taken to be turned as the tool is.
        """
        goal = tool.copy()
        goal[:3, 3] = apply(
            self._body.world.pose().inverse().matrix(), grasping.found.grasps[0].position
        )
        return vector(np.linalg.inv(goal) @ tool)

    async def _try(
        self, grasping: Grasping, route: RoutingDecision, looks: HeadEvidence
    ) -> Failure | None:
        body, card, found = self._body, route.policy.card, grasping.found
        observer = GraspObserver(body, self._kinematics, card, found, grasping.survey.under(found))
        began, failure = body.bus.now(), None
        try:
            await self._grasp(grasping, route, observer)
            if not ((load := await body.sense_load()) and load.name == found.name):
                self._require_empty()
                raise Failure(Code.GRASP_FAILED, f"the {found.name} did not come up")
        except Failure as error:
            if error.code not in POLICY_FAULTS:
                raise
            failure = error
        code, message = (failure.code.value, failure.message) if failure else ("", "")
        shape, seconds = found.shape, body.bus.now() - began
        outcome = GraspOutcome(
            card.name, began, shape, route.option.evidence, code, message, seconds
        )
        moments = [] if self._private_room(grasping) else observer.moments
        episode = Episode(observer.prompt, moments, looks.image)
        await body.bus.offload(partial(self.keep, outcome, episode), KEEPING_S)
        return failure

    def _private_room(self, grasping: Grasping) -> str:
        body = self._body
        return body.site.private_room([body.world.pose(math.inf)[:2], grasping.found.position[:2]])

    def _require_empty(self) -> None:
        """Raise Failure with UNVERIFIED unless the gripper is empty.

        Fingers that hold the wrong object stay shut, as opening them up here would drop it.
        """
        if (load := self._body.payload.load) or not self._body.gripper.slipped:
            what = f"the {load.name}" if load else "something that I do not know"
            raise Failure(Code.UNVERIFIED, f"I am holding {what}")

    async def _grasp(
        self, grasping: Grasping, route: RoutingDecision, observer: GraspObserver
    ) -> None:
        bus, policy = self._body.bus, route.policy
        if policy.card.name == PLANNER:
            await grasping.grip(*await race(grasping.close_in(), self._sample(observer)))
            return
        try:
            await call_policy(bus, policy, policy.begin)
            reach = await grasping.way_from_above()
            grasping.report(f"handing the arm to {policy.card.name}")
            await self.hand_over(grasping, route, reach, observer)
            emit("reaching", grasping.found.name)
            await PolicyExecutor(observer, policy).run()
        finally:
            with contextlib.suppress(Failure):
                await call_policy(bus, policy, policy.end, quick=False)
        await grasping.grip_here(reach)

    async def _sample(self, observer: GraspObserver) -> Any:
        """Record observations while the planner grasps. It never returns.

        A failed camera is ignored here, as the planner's own look reports it.
        """
        with contextlib.suppress(Failure):
            await observer.sample()
        await asyncio.Event().wait()

    async def hand_over(
        self, grasping: Grasping, route: RoutingDecision, reach: Reach, observer: GraspObserver
    ) -> None:
        """Bring the arm to the state that the chosen policy starts from."""
        starts, spread_m = route.policy.card.starts, route.option.evidence.get("pose_spread_m", 0)
        if starts == "memory":
            await handoff.to_start_region(
                grasping, reach, observer, route.memory, spread_m, self._seed
            )
        elif starts == "above":
            await handoff.to_hover(grasping, reach)
        else:
            await self._body.gripper.open()

    def keep(self, outcome: GraspOutcome, episode: Episode) -> None:
        """Store an outcome, and its episode if it succeeded. It runs off the event loop.

        A disk error is only logged, so that it does not fail the pick.
        """
        try:
            self.store.log(outcome)
            if not outcome.code and episode.moments:
                self.store.remember(outcome.policy, [episode])
        except Failure as failure:
            logger.error("this pick is not remembered: %s", failure.message)
