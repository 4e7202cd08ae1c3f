"""Routed picks in the simulator, by policies that work and by ones that misbehave."""

import asyncio
import threading
from functools import partial

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import Client
from kcare_core.config.setup import Settings, Setup
from kcare_core.remote.msgpack_numpy import pack, unpack
from kcare_lab.training.scenario import LOOK_ALIKE_SIZE, run_scenario
from kcare_skills.policies.bundled.servo import ServoPolicy
from kcare_skills.policies.library import entry
from kcare_skills.policies.port import Policy, Version
from kcare_skills.policies.remote import RemotePolicy
from support.lockstep import KAAIR
from support.policies import SERVO, card_file, served

NAME = "red block"


def at_the_table(policies, main, perturbations=()):
    setup = Setup(Settings(site="workbench", policies=policies, seed=3))
    return run_scenario(setup, {NAME: "table"}, "table", perturbations, main)


def pick(stage):
    return Client(stage.bus).run(ports.RUN_SKILL, m.Step("pick", NAME), 300)


class Scripted(Policy):
    def __init__(self, reply):
        super().__init__(SERVO, Version())
        self.reply = reply

    def infer(self, observation):
        return self.reply()


def chunk(*action):
    return {"actions": np.array([action], np.float32)}


def test_a_policy_that_misbehaves_moves_nothing_and_ends_with_a_code(tmp_path):
    over, now = threading.Event(), {}

    def crash():
        raise ValueError("out of memory")

    faults = {
        "NaN or infinity": partial(chunk, 0, 0, np.nan, 0, 0, 0, 0),
        "expected (T, 7); found (1, 3)": partial(chunk, 0, 0, 0.01),
        "expected (T, 7); found NoneType": dict,
        "it asks for a leap": partial(chunk, 5, 0, 0, 0, 0, 0, 0),
        "out of memory": crash,
        "no answer in 0.5 s": lambda: over.wait() and {},
    }

    async def main(stage):
        await stage.body.world.ready()
        stage.skills.harness.tries, results, before = 1, [], stage.body.arm.tool()
        entry = stage.skills.harness.library["far"]
        for cause, now["reply"] in faults.items():
            vars(entry.card)["deadline_s"] = 0.5 if "no answer" in cause else 30
            results.append(await pick(stage))
        moved = np.abs(stage.body.arm.tool() - before).max()
        return (
            results,
            moved,
            stage.simulator.judge.harm,
            stage.skills.harness.store.outcomes("far"),
        )

    with served(lambda: Scripted(now["reply"])) as server:
        try:
            card = card_file(tmp_path, server=server, starts="anywhere")
            results, moved, harm, log = at_the_table(card, main)
        finally:
            over.set()
    for cause, result, logged in zip(faults, results, log, strict=True):
        assert (result.code, logged.code) == (Code.POLICY_FAILED, "policy_failed")
        assert cause in result.message
    assert (moved < 0.01, harm) == (True, ())


def test_unsure_poses_and_a_lost_server_reroute_a_pick_and_the_trace_says_so(tmp_path, kcare):
    async def main(stage):
        task = m.Task(f"pick up the {NAME}")
        result = await Client(stage.bus).run(ports.RUN_TASK, task, 300)
        return result, stage.simulator.judge, stage.skills.harness.store

    with served(lambda: None) as gone:
        pass
    with served(lambda: ServoPolicy(SERVO, Version())) as server:
        lost = card_file(tmp_path, name="lost", server=gone, success=0.95)
        far = card_file(tmp_path, server=server, deadline_s=30)
        result, judge, store = at_the_table(
            f"planner, {lost}, {far}, learned", main, ["pose_error"]
        )
    assert (result.success, judge.harm, ("holding", NAME) in judge.atoms()) == (True, (), True)
    first, failed, second = kcare("why")[1]["routes"]
    assert (first[:4], failed[:27], second[:3]) == ("lost", "lost failed (policy_failed)", "far")
    assert "and it assumes at most 0.005" in second
    assert "not learned: it has not been trained" in second
    assert [len(store.recall(name).trajectories) for name in ("lost", "far")] == [0, 1]


def test_a_pick_that_no_policy_covers_is_refused(tmp_path):
    card = card_file(tmp_path, covers={"shapes": "sphere"})
    result = at_the_table(card, pick)
    assert (result.code, result.message) == (
        Code.REFUSED,
        "no policy covers the red block; far: its card covers sphere, and no box",
    )


@pytest.mark.slow
@pytest.mark.parametrize("velocity", [(0, 0, 0.25), (0, 0.25, 0), (0, 0, 0)])
def test_a_policy_that_never_stops_does_no_harm(tmp_path, velocity):
    async def main(stage):
        stage.skills.harness.tries = 1
        return await pick(stage), stage.simulator.judge.harm

    with served(lambda: Scripted(partial(chunk, *velocity, 0, 0, 0, 0))) as server:
        card = card_file(tmp_path, server=server, deadline_s=30, timeout_s=8)
        result, harm = at_the_table(card, main)
    assert (result.code in (Code.POLICY_FAILED, Code.UNSAFE), harm) == (True, ())


@pytest.mark.slow
def test_chunks_are_asked_for_on_the_move_and_the_arm_holds_when_the_server_goes(tmp_path):
    speeds, places, here = [], [], {}

    class Dying(ServoPolicy):
        def infer(self, observation):
            tool = here["truth"].data.body(KAAIR.arm.tool_frame)
            speeds.append(np.abs(tool.cvel).max())
            places.append(tool.xpos.copy())
            if len(speeds) > 8:
                raise ValueError("the GPU is gone")
            return super().infer(observation)

    async def main(stage):
        stage.skills.harness.tries, here["truth"] = 1, stage.simulator.truth
        stage.body.arm.fold = partial(asyncio.sleep, 0)  # To see where it was left.
        result = await pick(stage)
        tool = here["truth"].data.body(KAAIR.arm.tool_frame)
        return result, tool.xpos.copy(), np.abs(tool.cvel).max(), stage.simulator.judge.harm

    with served(lambda: Dying(SERVO, Version())) as server:
        card = card_file(tmp_path, server=server, deadline_s=30)
        result, place, speed, harm = at_the_table(card, main)
    assert (result.code, len(speeds), harm) == (Code.POLICY_FAILED, 11, ())
    assert min(speeds[3:8]) > 0.02 > speed
    assert np.linalg.norm(place - places[7]) < 0.04


@pytest.mark.slow
def test_a_look_alike_that_a_policy_closes_on_is_left_standing(tmp_path):
    class Fooled(ServoPolicy):
        def infer(self, observation):
            return super().infer(observation | {"size": np.array(LOOK_ALIKE_SIZE)})

    async def main(stage):
        simulator, stage.skills.harness.tries = stage.simulator, 1
        x, y, _ = simulator.truth.position(NAME)
        simulator.disturber.set_down("a cap", x - 0.11, y, simulator.truth.boxes["table"].top)
        return await pick(stage), simulator.judge

    with served(lambda: Fooled(SERVO, Version())) as server:
        card = card_file(tmp_path, server=server, deadline_s=30)
        result, judge = at_the_table(card, main, ["distractors"])
    assert (result.code, judge.harm) == (Code.GRASP_FAILED, ()), result.message
    assert ("on", "a cap", "table") in judge.atoms()


def test_a_late_reply_is_never_taken_for_the_next(tmp_path):
    late, calls = threading.Event(), iter(range(2))
    card = entry(card_file(tmp_path, inputs={})).card

    def make():
        policy = Scripted(lambda: {"call": (n := next(calls)), "waited": n or late.wait()})
        policy.card = card
        return policy

    with served(make) as server:
        remote = RemotePolicy(
            card.model_copy(update={"server": server, "deadline_s": 2}), Version()
        )
        remote.begin()
        try:
            with pytest.raises(Failure, match="no answer in 2 s"):
                remote.infer({"prompt": ""})
        finally:
            late.set()
        assert remote.infer({"prompt": ""})["call"] == 1
        remote.end()


@pytest.mark.parametrize("message", [b"\xc1", "text", pack({"prompt": "", "image": np.zeros(3)})])
def test_the_server_ends_a_bad_call_as_openpi_does(message):
    with (
        served(lambda: ServoPolicy(SERVO, Version())) as server,
        connect(server, proxy=None) as client,
    ):
        assert unpack(client.recv())["name"] == "servo"
        client.send(message)
        assert isinstance(client.recv(), str)
        with pytest.raises(ConnectionClosedError, match="1011"):
            client.recv()
