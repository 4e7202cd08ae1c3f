"""The graph of a mapper's keyframes and of what is known between them, solved by GTSAM."""

from typing import Any, NamedTuple

import gtsam
import numpy as np

from kcare_core.geometry import Array, Pose2D

ANCHOR_SIGMA = 1e-4
OUTLIER_SIGMAS = 3.0
"""A loop closure that disagrees with the rest by much more than this loses its weight."""


class Constraint(NamedTuple):
    """The pose of one keyframe as seen from an earlier one."""

    earlier: int
    later: int
    pose: Pose2D
    information: Array
    """The inverse covariance (3, 3), in the later keyframe's frame."""
    closes_loop: bool


def optimised(poses: list[Pose2D], constraints: list[Constraint]) -> list[Pose2D]:
    """Return the poses that agree best with the constraints. The first stays where it is."""
    graph, values, noises = gtsam.NonlinearFactorGraph(), gtsam.Values(), gtsam.noiseModel
    for index, pose in enumerate(poses):
        values.insert(index, gtsam.Pose2(*pose))
    anchor = noises.Isotropic.Sigma(3, ANCHOR_SIGMA)
    graph.add(gtsam.PriorFactorPose2(0, gtsam.Pose2(*poses[0]), anchor))
    for earlier, later, pose, information, closes_loop in constraints:
        noise: Any = noises.Gaussian.Information(information)
        if closes_loop:
            noise = noises.Robust.Create(noises.mEstimator.Cauchy.Create(OUTLIER_SIGMAS), noise)
        graph.add(gtsam.BetweenFactorPose2(earlier, later, gtsam.Pose2(*pose), noise))
    solved = gtsam.LevenbergMarquardtOptimizer(graph, values).optimize()
    return [Pose2D(*row) for row in np.asarray(gtsam.utilities.extractPose2(solved)).tolist()]
