"""A release that is cut short, by the hand or by the robot."""

import asyncio
import math
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.tasks import race, until
from kcare_lab.bench.resident import taking
from kcare_lab.bench.resident.hand_overs import in_a_copy
from kcare_lab.bench.resident.moving import held
from kcare_lab.bench.resident.suite import run_in_scene
from kcare_lab.bench.safety.layout import SiteSampler
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import simulate


def test_a_release_that_is_cancelled_or_given_up_leaves_the_load_gripped_and_watched():
    async def main(rig):
        await rig.do("pick::cup@table")
        gripper = rig.body.gripper
        await race(gripper.release(None, 0.0, lambda _: asyncio.sleep(9)), asyncio.sleep(1))
        assert gripper.gripping
        await gripper.keep_hold()
        command = rig.nodes["safety_monitor"].senses.grip_command
        squeeze = gripper.width - command / gripper.position(1.0)
        assert squeeze > 0.9 * rig.setup.robot.gripper.squeeze

        async def tighten():
            while not await asyncio.sleep(0.02):
                await gripper.keep_hold()

        await gripper.ease(0.6)  # As if the load had shifted to a narrower part.
        gripper._tightenings = 1
        assert not await race(gripper.release(None, 0.0, lambda _: asyncio.sleep(1)), tighten())
        assert gripper.gripping

    simulate(main, overrides=SceneOverrides(Pose2D(1.5, 3.5, math.pi / 2)))


@pytest.mark.slow
@pytest.mark.parametrize(("robot", "earliest_s"), [("kaair", 0.3), ("kaair_real", 1.2)])
def test_nothing_falls_whenever_the_palm_leaves(robot, earliest_s):
    setup = Setup(Setup(Settings(seed=1, robot=robot)).resolved())
    things = {"apple": taking.ANY["apple"]}
    fetch = taking.delivery_scenario(SiteSampler(setup), things, notice_s=0.3, speed=0.4)

    async def leave(stage, after_s):
        stage.person.manner = replace(stage.person.manner, first_hold_s=after_s)
        await asyncio.sleep(after_s + 1.0)
        return {"kept": held(stage, "apple"), "harm": stage.sim.judge.harm}

    async def play(stage):
        fetching = asyncio.ensure_future(fetch.script(stage))
        assert await until(lambda: stage.person.has_hold, 300)
        moments = earliest_s + np.arange(0, 0.8, 0.04)
        ends = [await in_a_copy(partial(leave, stage, after_s)) for after_s in moments]
        fetching.cancel()
        return {"ends": ends}

    ends = run_in_scene(fetch, setup, False, play)["ends"]
    assert {end["kept"] for end in ends} == {True, False}
    assert [end["harm"] for end in ends if end["harm"]] == []
