"""Updating, pausing and preempting a running goal."""

import asyncio

import numpy as np
import pytest

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from support.lockstep import few, simulate


@pytest.mark.parametrize("phase", few(["driving", "reaching"]))
def test_a_paused_request_rests_and_then_goes_on(phase):
    async def main(rig):
        goal = await rig.start("pick up the cup")
        await rig.phase(phase)
        await asyncio.sleep(1.5)
        moving = rig.sim._wheels.velocity if phase == "driving" else rig.speed
        await rig.wait(lambda: np.abs(moving()).max() > 0.1, 10)
        assert "is paused" in (await rig.client.control("pause")).message
        await asyncio.sleep(1.5)
        tool = rig.tool
        await asyncio.sleep(5)
        assert rig.tool == pytest.approx(tool, abs=1e-3)
        (await rig.client.control("resume")).check()
        result = await goal.result()
        assert {step.state for step in result.steps} == {"succeeded"}
        assert (("holding", "cup") in rig.judge.atoms(), rig.judge.harm) == (True, ())

    simulate(main)


def test_an_update_replaces_a_request_unless_it_is_not_understood():
    async def main(rig):
        goal = await rig.start("go to the counter")
        await rig.phase("driving")
        assert (await rig.client.control("update", "blorp")).code is Code.NOT_UNDERSTOOD
        other = await rig.bus.call(ports.TASK_CONTROL, m.Control("f" * 32, "cancel"))
        assert other.message == "no such goal is running"
        (
            await rig.bus.call(ports.TASK_CONTROL, m.Control(goal.id, "update", "go to the table"))
        ).check()
        result = await goal.result()
        assert [(s.inputs, s.state) for s in result.steps] == [
            ("counter", "cancelled"),
            ("table", "succeeded"),
        ]
        assert ("robot_at", "table") in rig.judge.atoms()

    simulate(main)


def test_a_skill_is_updated_and_cancelled_by_a_client_that_did_not_start_it():
    async def main(rig):
        assert (await rig.client.control("pause")).message == "no goal is running"
        goal = await rig.bus.start(ports.RUN_SKILL, m.Step("moveh", "left"))
        await asyncio.sleep(0.3)
        assert "valid choices: update, pause" in (await rig.client.control("hop")).message
        assert (await rig.client.control("update", "sideways")).code is Code.BAD_INPUT
        (await rig.client.control("update", "right")).check()
        assert ((await goal.result()).success, rig.joints("head")[0] < -1) == (True, True)
        goal = await rig.bus.start(ports.RUN_SKILL, m.Step("turn", "360"))
        await asyncio.sleep(2)
        (await rig.client.control("cancel")).check()
        assert ((await goal.result()).code, rig.speed() < 0.2) == (Code.CANCELLED, True)

    simulate(main)


@pytest.mark.parametrize("first", ["request", "skill"])
@pytest.mark.parametrize("second", ["request", "skill"])
def test_a_second_client_is_busy_or_takes_over_by_priority(first, second):
    async def main(rig):
        async def go(kind, place, priority):
            if kind == "skill":
                return await rig.bus.start(ports.RUN_SKILL, m.Step("move", place, priority))
            return await rig.bus.start(ports.RUN_TASK, m.Task(f"go to the {place}", priority))

        running = await go(first, "counter", 3)
        await asyncio.sleep(2)
        for priority, code in ((3, Code.BUSY), (100, Code.BAD_INPUT)):
            assert (await (await go(second, "table", priority)).result()).code is code
        urgent = await go(second, "table", 4)
        ended = await running.result()
        assert (ended.code, "took over" in ended.message) == (Code.BUSY, True)
        assert (await urgent.result()).success
        assert ("robot_at", "table") in rig.judge.atoms()

    simulate(main)
