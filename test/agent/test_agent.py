"""Whole requests in lockstep, held against the judge."""

import asyncio

import pytest

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from support.lockstep import HOME, changed, few, simulate

DEMO = "bring me the cup from the table"


@pytest.mark.parametrize(
    ("request_", "goal"),
    few(
        [
            (DEMO, ("delivered", "cup", "user")),
            ("put the phone on the shelf", ("on", "phone", "shelf")),
            ("put the towel on the tray", ("on", "towel", "tray")),
            ("put the blue bottle on the counter", ("on", "blue bottle", "counter")),
            ("throw away the coffee can", ("in", "coffee can", "trash can")),
        ]
    ),
)
def test_a_request_ends_with_its_goal_true_and_no_harm(request_, goal):
    async def main(rig):
        result = await rig.ask(request_)
        assert (result.code, result.goals) == (Code.OK, (goal,)), result.message
        assert goal in rig.judge.atoms()
        assert rig.judge.harm == ()

    simulate(main, seed=11)


@pytest.mark.slow
def test_a_second_request_finds_the_object_where_the_first_left_it():
    async def main(rig):
        assert (await rig.ask("put the cup on the shelf")).success
        result = await rig.ask("bring me the cup")
        assert ("delivered", "cup", "user") in rig.judge.atoms()
        assert [step.name for step in result.steps] == ["find", "pick", "move", "place"]
        assert rig.judge.harm == ()

    simulate(main)


@pytest.mark.slow
def test_an_object_that_is_not_where_the_site_says_is_found_elsewhere():
    async def main(rig):
        rig.put_on("cup", "nightstand")
        assert (await rig.ask("pick up the cup")).success
        assert ("holding", "cup") in rig.judge.atoms()

    simulate(main)


@pytest.mark.slow
def test_an_absent_object_fails_with_its_code_after_a_search():
    async def main(rig):
        rig.truth.move("cup", (20, 20, 0.05))
        result = await rig.ask(DEMO)
        assert result.code is Code.ABSENT
        assert all(place in result.message for place in ("table", "shelf", "counter", "nightstand"))

    simulate(main)


def test_an_object_out_of_reach_fails_with_its_code(tmp_path):
    async def main(rig):
        rig.put_on("cup", "table", ahead=0.0)
        assert (await rig.ask(DEMO)).code is Code.UNREACHABLE
        assert ("on", "cup", "table") in rig.judge.atoms()
        assert rig.judge.harm == ()

    wide = {"color": "#12a5a0", "shape": "cylinder", "size": [0.14, 0.14, 0.1]}
    simulate(main, site=changed(HOME, tmp_path, objects__cup__appearance=wide))


@pytest.mark.slow
def test_a_missed_grasp_is_tried_again():
    async def main(rig):
        goal = await rig.start("pick up the cup")
        await rig.phase("gripping")
        rig.put_on("cup", "table", ahead=0.2, across=-0.55)
        result = await goal.result()
        assert next(step.state for step in result.steps if step.name == "pick") == "failed"
        assert result.success
        assert ("holding", "cup") in rig.judge.atoms()

    simulate(main)


@pytest.mark.slow
def test_a_load_that_is_lost_on_the_way_is_no_success():
    async def main(rig):
        goal = await rig.start(DEMO)
        await rig.phase("driving to user")
        rig.truth.move("cup", (20, 20, 0.05))
        result = await goal.result()
        assert not result.success
        assert any("slipped" in step.detail for step in result.steps)

    simulate(main)


@pytest.mark.slow
def test_a_goal_that_only_the_site_claims_is_checked_by_looking():
    async def main(rig):
        result = await rig.ask("put the cup on the table")
        assert result.success
        assert [step.name for step in result.steps] == ["move", "find"]

    simulate(main)


@pytest.mark.parametrize(
    "phase", few(["driving to table", "reaching for the cup", "driving to user"])
)
def test_a_cancel_ends_at_rest_and_the_next_request_works(phase):
    async def main(rig):
        goal = await rig.start(DEMO)
        await rig.phase(phase)
        await asyncio.sleep(1.0)
        assert rig.speed() > 0.05
        goal.cancel()
        assert (await goal.result()).code is Code.CANCELLED
        assert rig.speed() < 0.15
        assert (await rig.ask(DEMO)).success
        assert rig.judge.harm == ()

    simulate(main)


@pytest.mark.slow
def test_a_stop_ends_the_run_keeps_the_grip_and_holds_until_a_reset():
    async def main(rig):
        goal = await rig.start(DEMO)
        await rig.phase("driving to user")
        await asyncio.sleep(2.0)
        await rig.client.stop()
        assert (await goal.result()).code is Code.ESTOP
        assert ("holding", "cup") in rig.judge.atoms()
        assert (await rig.ask(DEMO)).code is Code.ESTOP
        assert (await rig.client.reset()).success
        assert (await rig.ask("bring it to me")).success
        assert rig.judge.harm == ()

    simulate(main)


def test_a_second_request_is_busy_while_one_runs():
    async def main(rig):
        first = await rig.start("go to the shelf")
        assert (await rig.ask("go to the table")).code is Code.BUSY
        assert (await first.result()).success

    simulate(main)


def test_a_request_that_is_not_understood_moves_nothing():
    async def main(rig):
        before = rig.pose
        assert (await rig.ask("bring me the weather")).code is Code.NOT_UNDERSTOOD
        assert rig.pose == pytest.approx(before, abs=1e-3)

    simulate(main)


@pytest.mark.parametrize(
    ("node", "code"),
    [
        ("planner", Code.NODE_LOST),
        ("skills", Code.NODE_LOST),
        ("navigator", Code.NODE_LOST),
        ("safety_monitor", Code.NODE_LOST),
        ("vision_bridge", Code.PERCEPTION_UNAVAILABLE),
    ],
)
def test_a_node_that_never_started_is_named(node, code):
    async def main(rig):
        result = await rig.client.run(ports.RUN_TASK, m.Task(DEMO), 120)
        assert result.code is code
        assert node in result.message

    simulate(main, without=[node])


@pytest.mark.slow
def test_the_same_seed_gives_the_same_run_and_another_does_not():
    async def main(rig):
        await rig.ask("pick up the cup")
        return rig.bus.now(), rig.truth.data.qpos.tolist()

    assert simulate(main, seed=5) == simulate(main, seed=5) != simulate(main, seed=6)
