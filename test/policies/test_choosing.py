"""The evidence, the router and the bridge, with no robot."""

import cv2
import numpy as np
import pytest

from kcare_skills.policies.evidence import HeadEvidence, image_quality
from kcare_skills.policies.library import entry
from kcare_skills.policies.memory.store import GraspOutcome, PolicyStore
from kcare_skills.policies.memory_bridge import SUPPORTED, StartRegion
from kcare_skills.policies.router import estimate_option
from support.policies import LEARNED, SERVO, episode, picture

PLANNER = entry("planner").card
CLEAR = {"pose_spread_m": 0.001, "exposure": 1.0, "noise": 0.01, "rivals": 0, "image_quality": 0.9}
UNSURE = CLEAR | {"pose_spread_m": 0.02}
SCENE = np.kron(np.random.default_rng(0).integers(40, 230, (9, 12, 3)), np.ones((20, 20, 1)))


@pytest.mark.parametrize(
    ("spoiled", "measure"),
    [
        (SCENE * 0.3, "exposure"),
        (SCENE * 4, "exposure"),
        (cv2.GaussianBlur(SCENE, (0, 0), 5), "sharpness"),
        (120 + SCENE / 8, "contrast"),
        (SCENE // 128 * 128 + 60, "entropy"),
        (SCENE + np.random.default_rng(1).normal(0, 15, SCENE.shape), "image_quality"),
    ],
)
def test_each_flaw_of_an_image_lowers_its_measure(spoiled, measure):
    good, bad = (image_quality(each.clip(0, 255).astype(np.uint8)) for each in (SCENE, spoiled))
    assert bad[measure] < 0.8 * good[measure]
    assert bad["image_quality"] < good["image_quality"]


def test_noise_and_the_spread_of_poses_are_measured_at_their_size():
    image = np.random.default_rng(0).normal(128, 0.04 * 255, (120, 160, 3)).astype(np.uint8)
    measures = HeadEvidence(image, [np.zeros(3), np.array([0.003, 0.004, 0])], 0).measures()
    assert (measures["noise"], measures["pose_spread_m"]) == pytest.approx((0.04, 0.005), rel=0.1)


def best(evidence, record=(), failed=""):
    options = [
        estimate_option(
            c, evidence, "box", [o for o in record if o.policy == c.name], c.name == failed
        )
        for c in (PLANNER, SERVO)
    ]
    return max(options, key=lambda option: option.score).card.name


def test_the_route_follows_the_evidence_and_says_why():
    assert (best(CLEAR), best(UNSURE), best(CLEAR, failed="planner")) == (
        "planner",
        "servo",
        "servo",
    )
    assert "pose_spread_m is 0.02, and it assumes at most 0.005" in str(
        estimate_option(PLANNER, UNSURE, "box", [], 0)
    )


def test_only_outcomes_in_like_conditions_change_the_route():
    def failures(evidence):
        return [GraspOutcome("planner", 0, "box", evidence, "grasp_failed", "", 9.0)] * 3

    assert (best(CLEAR, failures(CLEAR)), best(CLEAR, failures(UNSURE))) == ("servo", "planner")


def region(side):
    store = PolicyStore(None)
    store.remember("learned", [episode(seed, side=side) for seed in range(12)])
    memory = store.recall("learned").retrieve("pick up the red block", picture((212, 28, 28)))
    return StartRegion(memory.trajectories), memory


def test_progress_rises_along_every_trajectory():
    known, memory = region(0.0)
    for way in memory.trajectories:
        progress = known.progress(way.states, np.random.default_rng(0))
        assert np.all(np.diff(progress) > 0)
        assert (progress[0], progress[-1]) == pytest.approx((0, 1), abs=0.35)


@pytest.mark.parametrize("side", [-0.15, 0.15])
def test_hand_offs_lie_where_that_memory_has_been(side):
    known, _ = region(side)
    far = np.array([0, 0, -0.5, 0, 0, 0])
    states = known.hand_offs(far, 0.12, 0.01, np.random.default_rng(0))
    assert len(states) > 20
    assert np.all(known.support(states) >= SUPPORTED)
    assert np.all(states[:, 2] <= -0.12)
    assert np.median(states[:, 1]) * np.sign(side) < -0.04
    assert known.support(np.array([far, [0, side, -0.15, 0, 0, 0]])).max() < 0.01
    first, last = known.progress(states[[0, -1]], np.random.default_rng(0))
    assert first > last


def test_no_hand_off_is_made_up_beyond_memory():
    assert not len(region(0.0)[0].hand_offs(np.zeros(6), 0.3, 0.01, np.random.default_rng(0)))


def test_the_cards_cut_a_pick():
    assert [card.cut.split(",")[0] for card in (PLANNER, SERVO, LEARNED)] == [
        f"reach by {name}" for name in ("planner", "planner", "bridge")
    ]
