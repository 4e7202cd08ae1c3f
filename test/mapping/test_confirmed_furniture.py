"""The question that is asked about a new thing in the way, and what its answers do."""

import math

import pytest

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.geometry import Box, Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import simulate

QUESTION = "This is in my way. Is it only a thing, and not a person or a pet?"
SUITCASE = Box(Pose2D(4.4, 2.4), 0.25, 0.4, 0.0, 0.6)
BY_THE_DOOR = SceneOverrides(Pose2D(1.6, 2.8), things={"suitcase": SUITCASE})


def test_a_suitcase_by_a_door_bars_the_way_until_it_is_called_a_thing():
    async def main(rig):
        asked = await rig.ask("go to the nightstand")
        assert (asked.code, asked.message, asked.options) == (Code.CLARIFY, QUESTION, ("yes", "no"))
        assert asked.picture.startswith(b"\xff\xd8") and not rig.safety.furniture
        assert (await rig.ask("yes")).success
        assert rig.truth.boxes["nightstand"].footprint_distance(rig.pose[:2]) < 1
        assert rig.judge.harm == ()

    simulate(main, overrides=BY_THE_DOOR)


@pytest.mark.slow
def test_a_no_or_a_yes_to_other_words_confirms_nothing_and_given_goals_get_no_question():
    async def main(rig):
        assert (await rig.ask("go to the nightstand")).message == QUESTION
        assert (await rig.ask("no")).code is Code.BLOCKED
        assert (await rig.ask("go to the nightstand")).message == QUESTION
        await rig.ask("back off")
        assert not (await rig.ask("okay")).success
        job = m.Task("a job", goals=(("robot_at", "nightstand"),))
        assert (await rig.client.run(ports.RUN_TASK, job, 900)).code is Code.BLOCKED
        assert not rig.safety.furniture

    simulate(main, overrides=BY_THE_DOOR)


@pytest.mark.parametrize("box", [(), (1.0,) * 5, (math.nan,) * 6, (3, 3, 0, 1.8, 0.5, 0.3)])
def test_a_box_that_is_malformed_or_could_hold_an_adult_is_refused(box):
    async def main(rig):
        said = await rig.bus.call(ports.CONFIRM_FURNITURE, m.Confirmation(box))
        assert said.code is Code.BAD_INPUT

    simulate(main, ["safety_monitor"])
