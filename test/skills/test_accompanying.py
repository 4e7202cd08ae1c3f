"""Going to a room, and following someone."""

import asyncio
import math

import numpy as np
import pytest

from kcare_core.codes import Code
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.perception.leader import Leader
from support.lockstep import HOME, changed, few, simulate

BEDROOM = [[4.7, 0], [8, 0], [8, 2.7], [4.7, 2.7]]
VISITOR = SceneOverrides(Pose2D(1.6, 2.9, 0), standing={"Anna": Pose2D(2.9, 2.9, 0)})


@pytest.mark.parametrize("rooms", few([{}, {"Bedroom": {"corners": BEDROOM}}]))
def test_the_robot_goes_into_a_room_and_leaves_its_doorway_free(tmp_path, rooms):
    async def main(rig):
        result = await rig.ask("go to the bedroom")
        assert result.message.lower() == "i am in the bedroom."
        assert rig.pose.x > 4.9
        assert rig.pose.y < 2.7
        assert not (rig.judge.stranded() or rig.judge.harm)
        assert (await rig.skill("enter", "attic")).code is Code.BAD_INPUT

    simulate(main, site=changed(HOME, tmp_path, rooms=rooms))


def lead(route, site="home"):
    async def main(rig):
        walker, goal = rig.sim.walkers["Anna"], await rig.start("follow me")
        await rig.phase("to set off")
        await asyncio.sleep(2)
        for point in route:
            walker.walk([point], 0.4)
            await rig.wait(lambda: not walker.walking)
        result = await goal.result()
        assert not rig.judge.harm
        return result, rig.pose, math.dist(rig.pose[:2], walker.position)

    return simulate(main, overrides=VISITOR, site=site)


def test_the_robot_follows_someone_into_another_room_and_stays_there():
    result, pose, gap = lead([(4.0, 3.6), (5.4, 3.7), (6.7, 4.1)])
    assert result.code is Code.OK, result.message
    assert pose.x > 4.7
    assert 0.8 < gap < 1.8


@pytest.mark.parametrize("words", few(["Wait here, please", "여기 있어", "đừng theo tôi nữa"]))
def test_a_word_ends_the_following_without_a_stop(words):
    async def main(rig):
        goal = await rig.start("follow me")
        await rig.phase("to set off")
        assert (await rig.ask(words)).code is Code.OK
        assert (await goal.result()).code is Code.CANCELLED
        assert not rig.safety.stopped

    simulate(main, overrides=VISITOR)


@pytest.mark.slow
def test_nobody_is_followed_into_a_private_room(tmp_path):
    private = {
        "kitchen": {"corners": [[4.7, 2.8], [8, 2.8], [8, 5.6], [4.7, 5.6]], "private": True}
    }
    result, pose, _ = lead(
        [(4.0, 3.6), (5.4, 3.7), (6.7, 4.1)], changed(HOME, tmp_path, rooms=private)
    )
    assert result.message == "I have come along. I wait outside the kitchen."
    assert pose.x < 4.7


def test_the_legs_of_a_chair_that_the_leader_passes_do_not_take_over():
    leader, chair = Leader(), np.array([(2.0, 0.3), (2.4, 0.3)])
    for now in np.arange(0, 8, 0.1):
        x = 1.0 + 0.4 * now
        leader.see(np.vstack([chair, (x, 0.1), (x, -0.1)]), Pose2D(), now)
    assert leader.position == pytest.approx((x, 0), abs=0.05)


def test_nobody_leads_while_all_keep_still_or_walk_far_away():
    leader = Leader()
    for now in np.arange(0, 4, 0.1):
        leader.see(np.array([(1.0, 0.0), (4.0, 0.5 * now)]), Pose2D(), now)
    assert leader.position is None
