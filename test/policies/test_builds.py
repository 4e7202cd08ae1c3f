"""Goals that must all hold at once, while somebody undoes the work."""

import asyncio

import numpy as np
import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.config.site import load_site
from robot_agent.symbolic.given import check_goals
from robot_agent.trace.reader import find_run, read_trace
from support.lockstep import changed, simulate

WORKBENCH = load_site("workbench")
COLORS = {"yellow block": "#e0c21c", "violet block": "#7a35c8", "pink block": "#e858a8"}
TOWERS = (
    ("on", "red block", "mat"),
    ("on", "green block", "red block"),
    ("on", "blue block", "tray"),
    ("on", "yellow block", "blue block"),
    ("on", "violet block", "tray"),
    ("on", "pink block", "violet block"),
)


@pytest.mark.parametrize(
    ("goals", "cause"),
    [
        ([("on", "jar", "red block")], "an earlier goal"),
        ([*TOWERS[:2], ("on", "jar", "red block")], "still bare"),
        ([*TOWERS[:2], ("on", "jar", "green block")], "a surface, or"),
        ([*TOWERS[:2], ("on", "green block", "tray")], "two places"),
        ([*TOWERS[:2], ("holding", "jar")], "no goal in this site"),
    ],
)
def test_a_build_that_cannot_stand_is_refused(goals, cause):
    check_goals(WORKBENCH, TOWERS[:3])
    with pytest.raises(Failure, match=cause):
        check_goals(WORKBENCH, goals)


def test_words_build_only_on_what_the_request_has_laid(kcare):
    first, second = "put the red block on the mat", "put the green block on the red block"
    _, out = kcare("plan", f"{first}, then {second}", "--site", "workbench")
    assert (out["status"], out["goals"]) == ("planned", [[*goal] for goal in TOWERS[:2]])
    for words in (second, f"{first}, then {second}, then put the jar on the red block"):
        assert kcare("plan", words, "--site", "workbench")[1]["status"] != "planned"


def test_a_tower_is_seen_as_one_and_its_foot_is_not_pulled_out():
    async def main(rig):
        rig.put_on("red block", "mat", ahead=0)
        rig.truth.move("green block", np.add(rig.truth.position("red block"), (0, 0, 0.051)))
        built = await rig.client.run(ports.RUN_TASK, m.Task("", goals=TOWERS[:2]), 100)
        return built, await rig.skill("pick", "red block"), rig.judge.harm

    built, picked, harm = simulate(main, site="workbench")
    assert built.success
    assert [step.name for step in built.steps] == ["inspect"]
    assert (picked.code, picked.message) == (
        Code.PRECONDITION,
        "the green block stands on the red block",
    )
    assert not harm


def test_a_block_at_a_mat_s_edge_is_picked_from_beside_a_tower(tmp_path):
    async def main(rig):
        rig.truth.move("green block", (1.637, 2.484, 0.766))
        rig.truth.move("red block", (1.76, 2.41, 0.766))
        rig.truth.move("blue block", (1.76, 2.41, 0.817))
        return await rig.skill("pick", "green block"), rig.judge.harm

    site = changed(WORKBENCH, tmp_path, objects__jar=None, objects__sponge=None)
    picked, harm = simulate(main, site=site)
    assert (picked.message, harm) == ("I am holding the green block", ())


def test_the_top_of_a_tower_can_be_taken_off_and_is_not_built_on(tmp_path):
    async def main(rig):
        rig.put_on("red block", "tray")
        rig.truth.move("green block", np.add(rig.truth.position("red block"), (0, 0, 0.051)))
        await rig.do("pick::blue block")
        third = await rig.skill("stack", "blue block>>green block")
        assert (third.code, "two high" in third.message) == (Code.PRECONDITION, True)
        await rig.do("place::table")
        (await rig.ask("put the green block on the mat")).check()
        assert {("on", "green block", "mat"), ("on", "red block", "tray")} <= {*rig.judge.atoms()}
        assert not rig.judge.harm

    simulate(main, site=changed(WORKBENCH, tmp_path, objects__jar=None, objects__sponge=None))


@pytest.mark.slow
def test_a_long_build_outlasts_a_block_hidden_again_and_a_tower_knocked_down(tmp_path):
    cube = WORKBENCH.objects["red block"].model_dump(mode="json", exclude_defaults=True)
    blocks = {
        f"objects__{name}": cube | {"appearance": cube["appearance"] | {"color": color}}
        for name, color in COLORS.items()
    }
    blocks["objects__blue block"] = {
        **WORKBENCH.objects["blue block"].model_dump(mode="json", exclude_defaults=True),
        "at": "drawer",
    }
    site = changed(WORKBENCH, tmp_path, objects__jar=None, objects__sponge=None, **blocks)

    async def main(rig):
        def holds(goal):
            return lambda: goal in rig.judge.atoms()

        hiding_place = rig.truth.position("blue block").copy()
        goal = await rig.bus.start(ports.RUN_TASK, m.Task("", goals=TOWERS))
        await rig.wait(holds(TOWERS[2]), 600)
        await rig.wait(holds(("closed", "drawer")), 200)
        rig.truth.move("blue block", hiding_place)
        await rig.wait(holds(TOWERS[3]), 900)
        harm = rig.judge.harm
        await rig.sim.disturber.push("green block", 0.0, 0.14)
        await asyncio.sleep(1)
        knocked, its_fall = TOWERS[1] not in rig.judge.atoms(), rig.judge.harm
        return await goal.result(), harm, knocked, its_fall, rig.judge.harm, rig.judge.atoms()

    result, harm_before, knocked, its_fall, harm, truth = simulate(
        main, site=site, policies="planner,servo"
    )
    print([(s.name, s.inputs, s.state) for s in result.steps], result.message)
    assert result.success, result.message
    assert knocked
    assert {*TOWERS, ("closed", "drawer")} <= {*truth}
    assert len([step for step in result.steps if step.name != "inspect"]) >= 20
    assert [step.name for step in result.steps].count("open_drawer") == 2
    assert (harm_before, harm) == ((), its_fall)
    undone = [r.subject for r in read_trace(find_run(result.run_id)) if r.fault == "work_undone"]
    assert {"blue block", "green block"} <= {*undone}
