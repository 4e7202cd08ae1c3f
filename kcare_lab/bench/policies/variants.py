"""The variants compared: the full system, each policy alone, and the system less one part.

All get the same number of tries and the same time.
"""

import time
from collections import Counter
from dataclasses import dataclass

from kcare_core.config.setup import Setup
from kcare_core.geometry import Array
from kcare_skills.body.body import Body
from kcare_skills.manipulation.grasping import Grasping
from kcare_skills.motion.targets import Reach
from kcare_skills.policies import handoff
from kcare_skills.policies.evidence import HeadEvidence
from kcare_skills.policies.harness import Harness, RoutingDecision
from kcare_skills.policies.memory.episodes import Episode
from kcare_skills.policies.memory.recall import Retrieved
from kcare_skills.policies.memory.store import GraspOutcome
from kcare_skills.policies.observer import GraspObserver

POLICIES = ("planner", "servo", "learned")
WHOLE, NO_BRIDGE, HOVER = "whole", "no_bridge", "hover_hand_off"
NO_UNDERSTANDING, NO_EVOLUTION = "no_understanding", "no_evolution"


@dataclass
class GraspAttempt:
    """One routed attempt at a grasp."""

    policy: str
    first: bool
    """Whether it is this policy's first try at this object since the last successful grasp."""
    route_ms: float
    code: str | None = None
    """The result's code, empty for a success. None if the policy did not cause the ending."""


class MeasuredHarness(Harness):
    """A harness that records each attempt, and leaves out the part that its variant ablates."""

    def __init__(self, body: Body, setup: Setup, variant: str) -> None:
        super().__init__(body, setup)
        self._variant, self.made, self._tried = (
            variant,
            list[GraspAttempt](),
            set[tuple[str, str]](),
        )

    def route(
        self, grasping: Grasping, looks: HeadEvidence, tool: Array, failures: Counter[str]
    ) -> RoutingDecision:
        began = time.perf_counter()
        route = super().route(grasping, looks, tool, failures)
        took_ms, pair = (
            1000 * (time.perf_counter() - began),
            (route.policy.card.name, grasping.found.name),
        )
        self.made.append(GraspAttempt(pair[0], pair not in self._tried, round(took_ms, 1)))
        self._tried.add(pair)
        return route

    def understand(
        self, measures: dict[str, float], memory: Retrieved, state: Array
    ) -> dict[str, float]:
        blind = self._variant == NO_UNDERSTANDING
        return {} if blind else super().understand(measures, memory, state)

    async def hand_over(
        self, grasping: Grasping, route: RoutingDecision, reach: Reach, watch: GraspObserver
    ) -> None:
        if route.policy.card.starts != "memory" or self._variant not in (NO_BRIDGE, HOVER):
            await super().hand_over(grasping, route, reach, watch)
        elif self._variant == HOVER:
            await handoff.to_hover(grasping, reach)
        else:
            await grasping.body.gripper.open()

    def keep(self, outcome: GraspOutcome, episode: Episode) -> None:
        self.made[-1].code = outcome.code
        if not outcome.code:
            self._tried.clear()
        if self._variant != NO_EVOLUTION:
            super().keep(outcome, episode)
