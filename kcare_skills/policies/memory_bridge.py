"""The Memory Bridge: the states from which a policy has succeeded, and the best of them."""

import warnings
from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from kcare_core.geometry import Array
from kcare_skills.policies.memory.recall import StoredTrajectory

SCALE = np.array([0.02, 0.02, 0.02, 0.2, 0.2, 0.2])
"""The difference in each component of a state that counts as a distance of one."""
NODES, PAIRS, SAMPLES = 40, 600, 200
"""The limits on nodes taken from a trajectory, on pairs ranked, and on states sampled."""
MIN_SUPPORTERS = 3
"""How many trajectories must support a state, so that one lucky success is not enough."""
SUPPORTED = 0.5
LEVEL_RAD = 0.1
"""A smaller tilt from the grasp is set to zero: a contact caused it, and the arm cannot copy it."""
MOTION_PER_M = 1.0
"""The cost, in progress, of each metre that the tool must travel."""


class StartRegion:
    """The region of states from which a policy has succeeded.

    A state is the tool's pose relative to the grasp, so it holds wherever the object stands.
    """

    def __init__(self, anchors: Sequence[StoredTrajectory]) -> None:
        """Build the region from the nodes of the retrieved trajectories, each up to its grasp."""
        self._ways = [
            each.states[:: -(-len(each.states) // NODES)].astype(float) for each in anchors
        ]
        self._trees = [KDTree(way / SCALE) for way in self._ways]
        self._supporters = min(MIN_SUPPORTERS, len(anchors))
        early = np.vstack([way[: len(way) // 2 + 1] for way in self._ways])
        # A node's own trajectory always supports it, so it needs one more.
        apart = self._distances(early, min(self._supporters + 1, len(anchors)))
        self._radius = float(np.clip(np.quantile(apart, 0.9), 1, 3))

    def support(self, states: Array) -> Array:
        """Return how well memory supports each state, from 0 to 1. The edge scores SUPPORTED."""
        return SUPPORTED ** ((self._distances(states, self._supporters) / self._radius) ** 2)

    def _distances(self, states: Array, supporters: int) -> Array:
        return np.sort([tree.query(states / SCALE)[0] for tree in self._trees], axis=0)[
            supporters - 1
        ]

    def progress(self, states: Array, rng: np.random.Generator) -> Array:
        """Return each state's progress: about 0 where trajectories begin, and 1 at the grasp.

        It is learned by a pairwise ranking SVM.
        """
        pairs = []
        for way in self._ways:
            first, second = np.sort(rng.integers(len(way), size=(2, PAIRS // len(self._ways))), 0)
            pairs.append((_features(way[second]) - _features(way[first]))[first < second])
        if not len(later := np.vstack(pairs)):
            return np.zeros(len(states))
        ranker = LinearSVC(C=0.1, fit_intercept=False, dual=False)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            ranker.fit(np.vstack([later, -later]), np.repeat([1, -1], len(later)))
        starts = ranker.decision_function(_features(np.array([way[0] for way in self._ways])))
        return 1 - ranker.decision_function(_features(states)) / min(starts.mean(), -1e-6)

    def hand_offs(
        self, tool: Array, clear_m: float, unsure_m: float, rng: np.random.Generator
    ) -> Array:
        """Return supported states (n, 6) to start the policy from, best first.

        Each is at least `clear_m` from the grasp. One that stays supported if the grasp is
        `unsure_m` off ranks higher.
        """
        nodes = np.vstack(self._ways)
        if not len(nodes := nodes[-nodes[:, 2] >= clear_m]):
            return nodes
        one, other = nodes[rng.integers(len(nodes), size=(2, SAMPLES))]
        states = one + rng.random((SAMPLES, 1)) * (other - one)
        states[:, 3:5] *= np.abs(states[:, 3:5]) > LEVEL_RAD
        offsets = unsure_m * np.vstack([np.eye(2, 6), -np.eye(2, 6)])
        around = np.mean([self.support(states + offset) for offset in offsets], axis=0)
        costs = MOTION_PER_M * np.linalg.norm(states[:, :3] - tool[:3], axis=1)
        scores = self.progress(states, rng) * around + around - costs
        supported = self.support(states) >= SUPPORTED
        return states[supported][np.argsort(-scores[supported], kind="stable")]


def _features(states: Array) -> Array:
    """Return each component's absolute scaled offset, as a grasp is approached from either side."""
    return np.abs(states / SCALE)
