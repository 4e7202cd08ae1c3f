"""Single picks in the simulator, from which policies learn and by which they are judged."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.comms import ports
from kcare_core.comms.client import Client
from kcare_core.comms.messages import Step
from kcare_core.config.setup import Settings, Setup
from kcare_lab.training.demonstrations import WITHOUT
from kcare_lab.training.scenario import PolicyScenario, drawn, run_scenario
from kcare_skills.policies.card import Card
from kcare_skills.policies.library import entry
from kcare_skills.policies.memory.episodes import Episode
from kcare_skills.policies.memory.store import GraspOutcome, PolicyStore
from kcare_skills.policies.port import Version

TIMEOUT_S = 120.0


@dataclass(frozen=True)
class Trial:
    """The result of one pick."""

    won: bool
    """Whether the first try succeeded without harm, according to the judge."""
    harmed: bool
    seconds: float
    outcomes: list[GraspOutcome]
    episodes: list[Episode]


def practice_objects(setup: Setup, card: Card) -> dict[str, str]:
    """Return the objects that the card covers, each with a surface. Raises ConfigError."""
    site = setup.site
    surfaces = [name for name in site.places if site.kind(name) == "surface"]
    places = {
        n: item.at if item.at in surfaces else "".join(surfaces[:1])
        for n, item in site.objects.items()
    }
    covered = {
        name: place
        for name, place in places.items()
        if place and (look := site.objects[name].appearance)
        if not card.covers.lacks(name, look.shape, look.size[2], site.kind(place), setup.robot)
    }
    if not covered:
        raise ConfigError(f"{site.path}: it has no object on a surface that {card.name} covers")
    return covered


@contextlib.contextmanager
def with_store_copy(settings: Settings) -> Iterator[Settings]:
    """Yield settings with a copy of the policy store, so that no episode changes the next."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(settings.policy_store, Path(folder) / "policies.sqlite")
        yield settings.model_copy(update={"policy_store": str(copy)})


def trial(settings: Settings, version: Version | None) -> Trial:
    """Run one perturbed pick with the policy that `settings` names, at `version` if given.

    It runs in a worker process.
    """
    card, rng = entry(settings.policies).card, np.random.default_rng([settings.seed, 3])
    with with_store_copy(settings) as own:
        setup = Setup(own)
        name, place = [*(objects := practice_objects(setup, card)).items()][
            rng.integers(len(objects))
        ]
        if version:
            with contextlib.closing(PolicyStore(Path(own.policy_store))) as store:
                store.adopt(card, version)

        async def main(stage: PolicyScenario) -> Trial:
            outcomes, episodes = list[GraspOutcome](), list[Episode]()

            def keep(outcome: GraspOutcome, episode: Episode) -> None:
                outcomes.append(outcome)
                episodes.extend([episode] * (not outcome.code))

            assert stage.skills.harness
            stage.skills.harness.keep, stage.skills.harness.tries = keep, 1  # type: ignore[method-assign]
            began = stage.bus.now()
            step, judge = Step("pick", name, followed=True), stage.simulator.judge
            result = await Client(stage.bus).run(ports.RUN_SKILL, step, TIMEOUT_S)
            won = result.success and ("holding", name) in judge.atoms() and not judge.harm
            return Trial(won, bool(judge.harm), stage.bus.now() - began, outcomes, episodes * won)

        return run_scenario(
            setup, {name: place}, setup.site.ground(place), drawn(rng), main, WITHOUT
        )
