"""Programs in the sandbox, and the planners that write them or go a step at a time."""

import asyncio
import contextlib
import json

import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.planning import Plan
from kcare_lab.bench.recovery.scripted import completion
from robot_agent.execution.sandbox import Sandbox, check_program
from robot_agent.trace.reader import explain, find_run, read_trace
from support.lockstep import HOME, changed, simulate
from support.model_server import StandInModel


def calls(result):
    return [f"{step.name} {step.inputs}: {step.state}" for step in result.steps]


async def run(rig, program, instruction=""):
    return await rig.client.run(ports.RUN_TASK, m.Task(instruction, program=program), 600)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("while True: pass", "time limit"),
        ("x = 'a' * 10**9", "memory limit"),
        ("def f(): f()\nf()", "RecursionError"),
        ("x = 1\nopen(PATH, 'w').write('x')", "line 2: PermissionError"),
        ("import subprocess\nsubprocess.run(['touch', PATH])", "line 1: "),
        ("import socket", "line 1: "),
        ("fly()", "line 1: NameError"),
        ("move(", "line 1: '\\(' was never closed"),
        ("(" * 5000, "line 1: too many nested"),
        ("x" * 20_001, "20000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_program_is_held_to_its_limits(source, reason, tmp_path):
    def start(source):
        check_program(source)
        sandbox.start(source, ["move"])

    with contextlib.closing(sandbox := Sandbox()), pytest.raises(Failure, match=reason):
        start(source.replace("PATH", repr(str(tmp_path / "made"))))
    assert not (tmp_path / "made").exists()


def test_a_program_branches_loops_and_handles_an_event():
    program = """
for side in ("left", "right"):
    moveh(side)
if where("cup") == "table" and holds("hand_empty"):
    move("table")
    find(object="cup")
on("reaching", lambda subject: cancel())
try:
    pick("cup")
except RuntimeError as error:
    say(f"{error} at {mobile_pose()['x']:.0f}")
"""

    async def main(rig):
        said = rig.record(ports.ANNOUNCEMENTS)
        result = await run(rig, program)
        assert result.success, result.message
        assert calls(result)[-2:] == ["pick cup: failed", "mobile_pose : succeeded"]
        assert any(each.text.startswith("cancelled: the plan ended this step at") for each in said)
        assert ("on", "cup", "table") in rig.judge.atoms()

    simulate(main)


def test_a_program_passes_the_gate_and_its_goals_are_verified():
    async def main(rig):
        ungated = await run(rig, "pick('cup')")
        assert (ungated.code, ungated.steps) == (Code.PRECONDITION, ())
        assert explain(read_trace(find_run())).root_cause == "program"
        assert (await run(rig, "move('moon')")).code is Code.BAD_INPUT
        assert (await run(rig, "_host('start', 1)")).code is Code.BAD_INPUT
        assert (await run(rig, "say('done')", "go to the shelf")).code is Code.UNVERIFIED
        assert rig.speed() < 0.05

    simulate(main)


def test_a_program_is_replaced_after_its_step_and_rolled_back():
    async def main(rig):
        first, second = "moveh('left')\nwait(600)\nmoveh('up')", "moveh('right')\nwait(600)"
        goal = await rig.bus.start(ports.RUN_TASK, m.Task("", program=first))
        await rig.wait(lambda: rig.joints("head")[0] > 0.2)
        assert "no earlier version" in (await rig.client.control("rollback")).message
        assert (await rig.client.control("program", "moveh(")).code is Code.BAD_INPUT
        (await rig.client.control("program", second)).check()
        await rig.wait(lambda: rig.joints("head")[0] < -1)
        (await rig.client.control("rollback")).check()
        await rig.wait(lambda: rig.joints("head")[0] > 1)
        (await rig.client.control("program", "pass")).check()
        result = await goal.result()
        assert calls(result) == [f"moveh {side}: succeeded" for side in ("left", "right", "left")]
        versions = [r.text for r in read_trace(find_run(result.run_id)) if r.kind == "program"]
        assert versions == [first, second, first, "pass"]

    simulate(main)


def test_a_models_program_that_takes_the_wrong_thing_is_stopped_and_written_anew():
    async def main(rig):
        result = await rig.ask("go to the shelf")
        assert (result.success, result.llm_calls) == (True, 2)
        assert calls(result) == [
            "move table: succeeded",
            "find cup: succeeded",
            "move shelf: succeeded",
        ]
        assert "holding(cup), which was not asked for" in json.dumps(standin.requests[1])

    with StandInModel("```python\nmove('table')\nfind('cup')\npick('cup')\n```") as standin:
        simulate(main, planner="program", llm_url=standin.url)


@pytest.mark.slow
def test_programs_that_get_nowhere_give_way_to_the_offline_planner():
    async def main(rig):
        result = await rig.ask("go to the shelf")
        assert (result.success, "offline planner took over" in result.message) == (True, True)
        assert calls(result) == ["move shelf: succeeded"]
        standin.replies = [json.dumps({"lines": ["move('table')", "move('shelf')"]})]
        assert calls(await rig.ask("go to the table")) == ["move table: succeeded"]

    with StandInModel("movej('stow')", "while True: say('hm')") as standin:
        simulate(main, planner="program", llm_url=standin.url)


@pytest.mark.slow
def test_react_thinks_while_it_moves_sees_frames_and_is_woken_by_an_event():
    async def main(rig):
        goal = await rig.start("pick up the cup")
        await rig.phase("driving")
        await asyncio.sleep(0.5)
        assert len(standin.requests) == 2
        await rig.phase("reaching")
        await asyncio.sleep(1.0)
        await rig.sim.disturber.hide("cup", 2.0)
        result = await goal.result()
        assert (result.success, ("holding", "cup") in rig.judge.atoms()) == (True, True)
        (woken,) = (r for r in standin.requests if "lost during pick" in json.dumps(r))
        assert "data:image/jpeg;base64,/9j/" in json.dumps(woken)
        checks = [r.text for r in read_trace(find_run()) if r.kind == "check"]
        assert checks == [
            "holding(cup) holds",
            "the model, on whether I am holding the cup: unknown",
        ]

    with StandInModel() as standin:
        simulate(main, planner="react", llm_url=standin.url, llm_sees=True)


def test_a_models_look_can_fail_a_run_and_a_broken_one_cannot():
    async def main(rig):
        assert (await rig.ask("find the cup")).code is Code.UNVERIFIED
        assert (await rig.ask("put the cup on the table")).success

    with StandInModel(completion("contradicts"), (500, {})) as standin:
        simulate(main, llm_url=standin.url, llm_sees=True)
        assert len(standin.requests) == 2


@pytest.mark.parametrize(
    "replan",
    [
        Plan(code=Code.REFUSED, message="no way"),
        Plan(),
        Plan(steps=(m.Step("pick", "cup"),)),
        Plan(steps=(m.Step("pick", "cup"),), stepwise=True),
    ],
)
def test_a_replan_that_fails_or_skips_the_gate_is_no_success_and_moves_nothing(replan, tmp_path):
    async def main(rig):
        planning_service = rig.nodes["planner"]._planning_service
        plan = planning_service.plan
        planning_service.plan = lambda gate, request, quick: (
            replan if request.goals else plan(gate, request)
        )
        result = await rig.ask("go to the shelf and then go to the table")
        assert result.code is Code.PRECONDITION
        assert [step.inputs for step in result.steps if step.state != "pending"] == ["shelf"]

    simulate(main, site=changed(HOME, tmp_path, start=[1.3, 2.4, 3.14]))
