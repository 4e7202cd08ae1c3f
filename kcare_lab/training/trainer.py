"""Training and evolution of policies. A change is kept only if it wins on held-out episodes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.config.setup import Settings, Setup
from kcare_lab.training.demonstrations import IN_ONE_SCENE, demonstrate
from kcare_lab.training.scenario import Purpose, seed_for
from kcare_lab.training.trials import Trial, practice_objects, trial
from kcare_lab.workers import in_workers
from kcare_skills.policies.bundled import learned
from kcare_skills.policies.card import Card
from kcare_skills.policies.library import entry
from kcare_skills.policies.memory.store import PolicyStore
from kcare_skills.policies.port import Version

LEARNED, DEMONSTRATIONS, TRIALS = "learned", 90, 12
VALIDATED_SHARE = 2 / 3
QUICKER = 0.98
"""With as many successes, a change must take less than this share of the time."""
BOLD_ENOUGH = 0.85
"""The practice success rate from which a parameter is made bolder, and not more careful."""

Value = TypeVar("Value")


@dataclass(frozen=True)
class Change:
    """A proposed change to a policy, its results before and after, and whether it was kept."""

    policy: str
    note: str
    kept: bool
    before: str
    after: str

    def __str__(self) -> str:
        verdict = "kept" if self.kept else "not kept"
        return f"{self.policy}, {self.note}: {self.after}, against {self.before}; {verdict}"


def wins(new: Sequence[Trial], old: Sequence[Trial]) -> bool:
    """Return whether `new` beats `old` on the same seeds: no harm, and more successes or quicker.

    Times are compared only where both succeeded.
    """
    if any(each.harmed for each in new):
        return False
    if more := sum(each.won for each in new) - sum(each.won for each in old):
        return more > 0
    both = [(a.seconds, b.seconds) for a, b in zip(new, old, strict=True) if a.won and b.won]
    return sum(a for a, _ in both) < QUICKER * sum(b for _, b in both)


def step_parameter(
    card: Card, version: Version, bolder: bool, rng: np.random.Generator
) -> Version | None:
    """Return a version with one random parameter moved to its next value, or None if none can."""
    values = card.defaults | version.parameters
    for name in rng.permutation([*card.parameters]).tolist():
        ladder = card.parameters[name].values
        if 0 <= (rung := ladder.index(values[name]) + (1 if bolder else -1)) < len(ladder):
            note = f"{name} from {values[name]:g} to {ladder[rung]:g}"
            return replace(version, parameters=values | {name: ladder[rung]}, note=note)
    return None


class Trainer:
    """Trains and evolves the policies in a policy store, by parallel simulations."""

    def __init__(
        self, settings: Settings, file: Path, workers: int | None, tell: Callable[[str], None]
    ) -> None:
        self._settings = settings.model_copy(update={"policy_store": str(file), "policies": ""})
        self._store, self._workers, self._tell = PolicyStore(file), workers, tell

    def train(self, demonstrations: int) -> dict[str, int]:
        """Record demonstrations, and fit the learned policy to all its episodes. Raises Failure."""
        card, seed = entry(LEARNED).card, self._settings.seed
        objects = [*practice_objects(Setup(self._settings), card).items()]
        known = len(self._store.recall(LEARNED).trajectories)
        scenes = [
            (Setup(self._seeded("training", known, n)), card, *objects[n % len(objects)])
            for n in range(-(-demonstrations // IN_ONE_SCENE))
        ]
        recorded = [e for scene in self._all("recording", demonstrate, scenes) for e in scene]
        self._store.remember(LEARNED, recorded[:demonstrations])
        if not (episodes := [*self._store.episodes(LEARNED)]):
            raise Failure(Code.GRASP_FAILED, "there is no successful demonstration to learn from")
        self._tell(f"training on {len(episodes)} episodes")
        weights, note = learned.fit(card, episodes, seed), f"trained on {len(episodes)} episodes"
        number = self._store.adopt(
            card, Version(self._store.version(card).parameters, weights, note)
        )
        frames = sum(len(episode.moments) for episode in episodes)
        return {"version": number, "episodes": len(episodes), "frames": frames}

    def evolve(self, policies: Sequence[str], trials: int) -> list[Change]:
        """Practise each policy, then validate changes to it, and return those that were tried."""
        return [change for name in policies for change in self._evolve(name, trials)]

    def _evolve(self, name: str, trials: int) -> Iterator[Change]:
        card, store = entry(name).card, self._store
        lived = len(store.outcomes(card.name))
        practice = self._trials(name, "tuning", lived, trials, None)
        for each in practice:
            for outcome in each.outcomes:
                store.log(outcome)
            store.remember(card.name, [episode for episode in each.episodes if episode.moments])
        self._tell(f"{card.name} in practice: {_summary(practice)}")
        bolder = np.mean([each.won for each in practice]) >= BOLD_ENOUGH
        rng, old = np.random.default_rng([self._settings.seed, lived]), list[Trial]()
        count = max(round(VALIDATED_SHARE * trials), 1)
        for propose in (
            self._retrained,
            lambda c: step_parameter(c, store.version(c), bool(bolder), rng),
        ):
            if candidate := propose(card):
                old = old or self._trials(name, "validation", lived, count, None)
                new = self._trials(name, "validation", lived, count, candidate)
                change = Change(
                    card.name, candidate.note, wins(new, old), _summary(old), _summary(new)
                )
                if change.kept:
                    store.adopt(card, candidate)
                    old = new
                self._tell(str(change))
                yield change

    def _retrained(self, card: Card) -> Version | None:
        version = self._store.version(card)
        episodes = [*self._store.episodes(card.name)] if card.name == LEARNED else []
        if not (version.weights and (own := sum(each.source == "run" for each in episodes))):
            return None
        weights = learned.fit(card, episodes, self._settings.seed)
        return replace(version, weights=weights, note=f"retrained with {own} of its own successes")

    def _trials(
        self, name: str, purpose: Purpose, lived: int, count: int, version: Version | None
    ) -> list[Trial]:
        each = (self._seeded(purpose, lived, n) for n in range(count))
        calls = [(settings.model_copy(update={"policies": name}), version) for settings in each]
        return self._all(f"{purpose} {name}", trial, calls)

    def _seeded(self, purpose: Purpose, *numbers: int) -> Settings:
        seed = seed_for(purpose, self._settings.seed, *numbers)
        return self._settings.model_copy(update={"seed": seed})

    def _all(
        self, what: str, work: Callable[..., Value], calls: list[tuple[Any, ...]]
    ) -> list[Value]:
        self._tell(f"{what}: {len(calls)} simulations")
        results = dict(in_workers(work, calls, self._workers))
        return [results[index] for index in range(len(calls))]


def _summary(trials: Sequence[Trial]) -> str:
    times = [each.seconds for each in trials if each.won]
    return f"{len(times)} of {len(trials)}" + (f" in {np.mean(times):.1f} s" if times else "")
