"""Recording demonstrations in the simulator. The teacher knows only what the robot has seen."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from kcare_core.codes import Failure
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics
from kcare_lab.training.scenario import PolicyScenario, run_scenario
from kcare_skills.manipulation.grasping import Grasping
from kcare_skills.motion.targets import Reach
from kcare_skills.policies import handoff
from kcare_skills.policies.bundled.servo import approach
from kcare_skills.policies.card import Card
from kcare_skills.policies.executor import PolicyExecutor
from kcare_skills.policies.memory.episodes import Episode, pose_of, vector
from kcare_skills.policies.observer import GraspObserver
from kcare_skills.policies.port import Policy, Version

IN_ONE_SCENE = 6
STARTS = np.array([(-0.06, -0.06, -0.2, 0, 0, -0.6), (0.03, 0.06, -0.11, 0, 0, 0.6)])
"""The bounds of the tool's start pose, in the grasp's frame.

The range is off-centre because the camera is to one side.
"""
GAIN, SPEED_M_S = 2.2, 0.09
SHAKE = np.array([0.02, 0.02, 0.0, 0, 0, 0.25])
"""The teacher's greatest initial error, added so that demonstrations include corrections."""
STEADY_STEPS = 17
WITHOUT = ("planner", "agent")


class _Teacher(Policy):
    """A scripted policy that steers the tool to a known grasp."""

    def __init__(self, watch: GraspObserver, goal: Array, shake: Array) -> None:
        super().__init__(watch.card, Version())
        self._watch, self._goal, self._shake = watch, goal, shake

    def infer(self, observation: Mapping[str, Any]) -> Mapping[str, Any]:
        assert self.card.actions
        shake = self._shake * (len(self._watch.moments) < STEADY_STEPS)
        error, actions = self._error(self._watch.body.arm.tool()) + shake, []
        for _ in range(self.card.actions.chunk):
            actions.append(self._action(error))
            error = error - actions[-1][:6]
        chunk = np.array(actions, np.float32)
        chunk[:, -1] *= not shake.any()
        return {"actions": chunk}

    def lesson(self, tool: Array) -> Array:
        return self._action(self._error(tool)).astype(np.float32)

    def _error(self, tool: Array) -> Array:
        return vector(np.linalg.inv(tool) @ self._goal)

    def _action(self, error: Array) -> Array:
        assert self.card.actions
        return approach(error, GAIN, SPEED_M_S) / [*[self.card.actions.rate_hz] * 6, 1]


def demonstrate(setup: Setup, card: Card, name: str, place: str) -> list[Episode]:
    """Record several approaches to one grasp, or none if the final grip does not hold.

    It runs in a worker process.
    """

    async def main(stage: PolicyScenario) -> list[Episode]:
        body, rng = stage.body, np.random.default_rng(setup.settings.seed)
        episodes = list[Episode]()
        grasping, kinematics = (
            Grasping(body, {"object": name}, lambda _: None),
            Kinematics(setup.robot),
        )
        try:
            await body.world.ready()
            scene = (await handoff.look(grasping)).image
            reach = await grasping.way_from_above()
            await handoff.to_hover(grasping, reach)
            for _ in range(IN_ONE_SCENE):
                if episodes:
                    await body.arm.slide_out(reach)
                watch = GraspObserver(body, kinematics, card, grasping.found, place)
                if episode := await _one(grasping, reach, watch, rng):
                    episodes.append(replace(episode, scene=scene))
            held = await body.gripper.grip(grasping.found.grasps[0].width)
        except Failure:
            return []
        return episodes * (held and not stage.simulator.judge.harm)

    return run_scenario(setup, {name: place}, setup.site.ground(place), (), main, WITHOUT)


async def _one(
    grasping: Grasping, reach: Reach, watch: GraspObserver, rng: np.random.Generator
) -> Episode | None:
    body, goal = grasping.body, await handoff.refine_grasp(grasping, reach, reach.goal)
    start = goal @ pose_of(rng.uniform(*STARTS))
    if reach.target.yaw is None:  # A round thing needs no turn.
        goal[:3, :3] = start[:3, :3]
    if (joints := await body.arm.joints_for([start], reach.legs[-1][-1])) is None:
        return None
    await body.arm.move(lambda space: space.straight(joints[0]), body.solids())
    teacher = _Teacher(watch, goal, SHAKE * rng.uniform(-1, 1, 6))
    await PolicyExecutor(watch, teacher).run()
    moments = [replace(moment, action=teacher.lesson(moment.tool)) for moment in watch.moments]
    return Episode(watch.prompt, moments, source="demonstration")
