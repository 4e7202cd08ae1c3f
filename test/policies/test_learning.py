"""Memory, training, versions and evolution."""

import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcare_core.codes import ConfigError
from kcare_core.config.robot import SafetyConfig
from kcare_lab.training.scenario import PURPOSES, seed_for
from kcare_lab.training.trainer import step_parameter, wins
from kcare_lab.training.trials import Trial
from kcare_skills.policies.bundled import learned
from kcare_skills.policies.memory import recall
from kcare_skills.policies.memory import store as stores
from kcare_skills.policies.memory.store import GraspOutcome, PolicyStore
from kcare_skills.policies.port import Version
from support.policies import LEARNED, SERVO, episode, picture, sight

RED, BLUE = (212, 28, 28), (28, 80, 216)


def test_retrieval_goes_by_text_and_then_by_sight(monkeypatch):
    monkeypatch.setattr(recall, "BY_TEXT", 2)
    monkeypatch.setattr(recall, "BY_SIGHT", 1)
    store, given = (
        PolicyStore(None),
        [episode(0, "컵", RED), episode(1, "컵", BLUE), episode(2, "jar", RED)],
    )
    store.remember("learned", given)
    for color, wanted in zip((RED, BLUE), given, strict=False):
        found = store.recall("learned").retrieve("Pick  up the 컵", picture(color))
        start = np.linalg.inv(wanted.moments[-1].tool) @ wanted.moments[0].tool
        assert found.trajectories[0].states[0, :3] == pytest.approx(start[:3, 3], abs=1e-6)
        assert (found.semantic, found.visual) == pytest.approx((1, 1))
    assert store.recall("servo").retrieve("pick up the jar", picture(RED)).trajectories == []


def test_memory_is_bounded_and_gives_up_its_own_runs_first(monkeypatch):
    monkeypatch.setattr(stores, "MAX_TRAJECTORIES", 3)
    monkeypatch.setattr(stores, "MAX_OUTCOMES", 2)
    store = PolicyStore(None)
    for n, source in enumerate(("demonstration", "run", "run", "import", "run")):
        store.remember("learned", [episode(n, str(n), source=source)])
        store.log(GraspOutcome("learned", n, "box", {}, "grasp_failed", "", 1.0))
    assert [each.instruction[-1] for each in store.recall("learned").trajectories] == [*"034"]
    assert [(o.stamp, o.code) for o in store.outcomes("learned")] == [
        (n, "grasp_failed") for n in (3, 4)
    ]
    monkeypatch.setattr(stores, "MAX_BYTES", 1)
    store.remember("learned", [])
    assert [*store.episodes("learned")] == []


def test_a_store_of_format_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "old.sqlite")) as db:
        db.executescript((Path(__file__).parent / "stores/v1.sql").read_text())
    store = PolicyStore(file)
    (kept,) = store.episodes("learned")
    assert (kept.instruction, len(kept.moments)) == ("pick up the red block", 2)
    assert kept.moments[-1].observation["observation/wrist_image"][45, 60] == pytest.approx(
        RED, abs=4
    )
    assert store.recall("learned").retrieve(kept.instruction, picture(RED)).visual == pytest.approx(
        1
    )
    assert store.outcomes("servo")[0].evidence == {"noise": 0.01}
    assert store.version(SERVO).parameters == {"gain": 2.5}


def test_the_learned_policy_is_seeded_and_steers_to_what_it_was_shown():
    shown = [episode(n, *pair) for pair in (("red block", RED), ("jar", BLUE)) for n in range(20)]
    weights = learned.fit(LEARNED, shown, 1)
    assert learned.fit(LEARNED, shown[:2], 1) == learned.fit(LEARNED, shown[:2], 1)
    assert learned.fit(LEARNED, shown[:2], 1) != learned.fit(LEARNED, shown[:2], 2)
    policy, error = (
        learned.LearnedPolicy(LEARNED, Version(weights=weights)),
        np.array([0.02, -0.025, 0.16]),
    )
    for _ in range(60):
        action = policy.infer(sight(error, BLUE) | {"prompt": "Pick up the JAR"})["actions"][0]
        error = error - action[:3]
        if action[-1] > 0.5:
            break
    assert (action[-1] > 0.5, error) == (True, pytest.approx([0, 0, 0], abs=0.008))
    assert policy.lacks("pick up the cup") == "it was never shown 'pick up the cup'"


def test_a_version_is_rolled_back_and_forward(kcare, tmp_path):
    store = PolicyStore(file := tmp_path / "store.sqlite")
    for gain in (2.5, 3.0):
        store.adopt(SERVO, Version({"gain": gain}))

    def rollback(*options):
        status, _ = kcare("policy", "rollback", "Servo", "--policy-store", file, *options)
        return status, store.version(SERVO).parameters.get("gain")

    assert [rollback(), rollback(), rollback()] == [(0, 2.5), (0, None), (2, None)]
    assert [rollback("--to", 2), rollback("--to", 3)] == [(0, 3.0), (2, 3.0)]
    shown = kcare("policy", "show", "servo", "--policy-store", file)[1]
    assert [each["active"] for each in shown["versions"]] == [False, True]


@pytest.mark.parametrize(
    "parameters", [{"gain": 9.0}, *({n: 0.01} for n in SafetyConfig.model_fields)]
)
def test_a_version_holds_only_what_the_card_offers(parameters):
    with pytest.raises(ConfigError, match="its card offers no"):
        PolicyStore(None).adopt(SERVO, Version(parameters))


@given(st.lists(st.booleans(), max_size=12), st.integers(0, 99))
def test_a_step_moves_one_parameter_by_one_value(directions, seed):
    version, rng = Version(SERVO.defaults), np.random.default_rng(seed)

    def rungs(each):
        return sum(SERVO.parameters[k].values.index(v) for k, v in each.parameters.items())

    for bolder in directions:
        if new := step_parameter(SERVO, version, bolder, rng):
            assert rungs(new) - rungs(version) == (1 if bolder else -1)
            version = new
        else:
            assert rungs(version) == 8 * bolder


def test_a_change_wins_by_successes_and_then_by_time_and_never_with_harm():
    def trials(*seconds, harmed=False):
        return [Trial(each > 0, harmed, abs(each), [], []) for each in seconds]

    old = trials(10, 10, -1)
    assert wins(trials(20, 20, 20), old)
    assert wins(trials(9, 9, -50), old)
    assert not wins(old, old)
    assert not wins(trials(1, -1, -1), old)
    assert not wins(trials(1, 1, 1, harmed=True), old)


@given(st.integers(0, 2**31 - 1), st.integers(0, 10**5))
def test_each_purpose_has_seeds_of_its_own(seed, index):
    assert [seed_for(purpose, seed, index) // 2**29 for purpose in PURPOSES] == [0, 1, 2, 3]


@pytest.mark.slow
def test_one_command_trains_a_policy_that_the_bridge_hands_a_pick_to(kcare):
    site = ("--site", "workbench")
    assert kcare("policy", "train", "--demonstrations", 60, *site)[1]["episodes"] >= 48
    status, out = kcare("run", "pick up the jar", "--lockstep", "--policies", "learned", *site)
    assert (status, out["harm"], ["holding", "jar"] in out["truth"]) == (0, [], True)
    assert any(route.startswith("bridged to learned") for route in kcare("why")[1]["routes"])
    _, out = kcare("policy", "evolve", "--trials", 2, "--policies", "learned", *site)
    versions = kcare("policy", "show", "learned")[1]["versions"]
    assert [v["note"] for v in versions[1:]] == [c["note"] for c in out["changes"] if c["kept"]]
    assert out["changes"][0]["note"].startswith("retrained with")
