"""What the gate expects of a step is what the executor then observes."""

import numpy as np
import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Step
from kcare_skills.registry import declarations
from robot_agent.memory.beliefs import Beliefs
from robot_agent.symbolic.gate import Gate
from support.lockstep import HOME, changed, few, simulate

SENSED = ("robot_at", "holding", "hand_empty")
STEPS = [
    Step(*call.split("::"))
    for call in ("move::table", "find::cup", "pick::cup", "place::tray", "place::table")
]


@pytest.mark.parametrize("seed", few([0, 1]))
def test_the_gate_and_the_executor_agree_on_random_steps(seed, tmp_path):
    async def main(rig):
        gate, beliefs, done = Gate(HOME, declarations()), Beliefs(HOME, 0.0), []
        observed, rng = (await rig.client.observe()).observed, np.random.default_rng(seed)
        while "place" not in done:
            step = STEPS[rng.integers(len(STEPS))]
            try:
                expected = gate.apply(step, state := beliefs.state(observed, 0.0))
            except Failure:
                if step.name == "place" and ("hand_empty",) in observed:
                    assert (await rig.skill(step.name, step.inputs)).code is Code.PRECONDITION
                continue
            if expected != state and (step.name != "move" or ("robot_at", "table") not in state):
                (result := await rig.skill(step.name, step.inputs)).check()
                beliefs.learn(observed := result.observed, 0.0, step.name)
                assert expected - state <= beliefs.state(observed, 0.0)
                assert {atom for atom in expected if atom[0] in SENSED} <= set(observed)
                done.append(step.name)

    simulate(main, seed=seed, site=changed(HOME, tmp_path, start=[1.7, 3.0, 1.57]))
