"""`kcare bench navigation`: drives between random free poses on a site's map."""

import math
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np
from scipy import ndimage

from kcare.wiring.graph import ROBOT_NODES, SIMULATOR
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import ConfigError
from kcare_core.comms.client import Client
from kcare_core.config.setup import Setup
from kcare_core.geometry import Pose2D
from kcare_core.home.floor import Floor
from kcare_lab.bench.runner import Record, Suite
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.simulator import Simulator

ROOM_M = 0.05
"""The clearance around the base at both poses, and along some route between them."""
ARRIVED_M = 0.1


class NavigationSuite(Suite):
    """Drives from one random pose to another in each episode."""

    episodes = 10

    def episode(self, index: int) -> Record:
        setup = Setup(self.seeded(index))
        start, goal = _free_poses(setup)

        async def main(graph: Lockstep) -> Record:
            sim, began = graph.components[SIMULATOR.name], graph.bus.now()
            assert isinstance(sim, Simulator)
            outcome = await Client(graph.bus).navigate(goal)
            off_m, harm = true_pose(sim.scene, setup.robot).distance(goal), list(sim.judge.harm)
            success = outcome.success and off_m < ARRIVED_M
            missed = [] if success else [f"{outcome.message}, {off_m:.2f} m from the goal"]
            took_s = round(graph.bus.now() - began, 1)
            problem = "; ".join(missed + harm)
            return {"success": success, "harm": harm, "episode_s": took_s, "problem": problem}

        simulator = replace(
            SIMULATOR, component=partial(Simulator, overrides=SceneOverrides(start))
        )
        driving = [node for node in ROBOT_NODES if node.name in ("safety_monitor", "navigator")]
        return run_lockstep(setup, main, [simulator, *driving]) | {"start": start, "goal": goal}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        return {
            "episodes": len(records),
            "successes": sum(record["success"] for record in records),
            "harm_runs": sum(bool(record["harm"]) for record in records),
            "median_episode_s": round(median(record["episode_s"] for record in records), 1),
        }


def _free_poses(setup: Setup) -> list[Pose2D]:
    """Return two random poses in the largest connected part of the free floor."""
    floor, rng = Floor(setup), np.random.default_rng([setup.settings.seed, 6])
    parts, count = ndimage.label(floor.clearances > setup.robot.base.radius + ROOM_M)
    if not count:
        raise ConfigError(f"{setup.site.path}: map: there is no room for the robot")
    points = floor.grid.centres(parts == np.bincount(parts[parts > 0]).argmax())
    return [Pose2D(x, y, rng.uniform(-math.pi, math.pi)) for x, y in rng.choice(points, 2).tolist()]
