"""Choosing a policy, from the evidence, the cards and the record of outcomes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kcare_skills.policies.card import Card
from kcare_skills.policies.memory.store import GraspOutcome

CARD_WEIGHT = 2.0
"""How many recorded outcomes a card's stated success rate counts as."""
BROKEN, FAILED_HERE = 0.4, 0.3
"""The factors on a chance for each broken assumption, and for each failure in this pick."""
FAILURE_S = 40.0
"""The cost of a failure in seconds, to weigh it against the time that a success takes."""
ALIKE = {"pose_spread_m": 0.006, "exposure": 0.2, "noise": 0.03, "rivals": 1.0}
"""The scale of each measure. An outcome counts less the more its evidence differs on these."""
UNSURE_M = 0.012
"""The cap on the spread of poses when evidence is compared. Any larger spread is as bad."""
OTHER_SHAPE, HALF_LIFE = 0.5, 200
"""An outcome with an object of another shape has the weight OTHER_SHAPE.

An outcome's weight also halves with every HALF_LIFE later outcomes of that policy.
"""


@dataclass(frozen=True)
class Option:
    """One policy's estimated chance of success and duration for a pick, with the reasons."""

    card: Card
    evidence: dict[str, float]
    chance: float
    seconds: float
    reasons: tuple[str, ...]

    @property
    def score(self) -> float:
        return self.chance - self.seconds / FAILURE_S

    def __str__(self) -> str:
        reasons = "; ".join(self.reasons)
        return f"{self.card.name} {self.chance:.2f} in {self.seconds:.0f} s ({reasons})"


def estimate_option(
    card: Card,
    evidence: dict[str, float],
    shape: str,
    record: Sequence[GraspOutcome],
    failures: int,
) -> Option:
    """Estimate a policy's chance and duration from its card and its outcomes in similar tries.

    An assumption about something that was not measured is taken to hold.
    """
    broken = [
        f"{name} is {evidence[name]:.3g}, and it assumes "
        + (f"at least {span.least:g}" if evidence[name] < span.least else f"at most {span.most:g}")
        for name, span in card.assumes.items()
        if name in evidence and not span.least <= evidence[name] <= span.most
    ]
    weights = np.array([_likeness(evidence, shape, each) for each in record])
    weights = weights * 0.5 ** (np.arange(len(record))[::-1] / HALF_LIFE)
    won = weights * [not each.code for each in record]
    expected = card.success * BROKEN ** len(broken)
    chance = (CARD_WEIGHT * expected + won.sum()) / (CARD_WEIGHT + weights.sum())
    seconds = (card.seconds + won @ [each.seconds for each in record]) / (1 + won.sum())
    reasons = [*broken, f"{won.sum():.1f} of {weights.sum():.1f} like tries succeeded"]
    reasons += [f"it has failed {failures} of this pick's tries"] * bool(failures)
    return Option(card, evidence, chance * FAILED_HERE**failures, seconds, tuple(reasons))


def _likeness(evidence: Mapping[str, float], shape: str, outcome: GraspOutcome) -> float:
    def apart(name: str) -> float:
        most = UNSURE_M if name == "pose_spread_m" else math.inf
        return (min(evidence[name], most) - min(outcome.evidence[name], most)) / ALIKE[name]

    distance = sum(apart(name) ** 2 for name in ALIKE.keys() & evidence & outcome.evidence.keys())
    return math.exp(-distance) * (1 if outcome.shape == shape else OTHER_SHAPE)
