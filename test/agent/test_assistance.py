"""After a call for help the robot still helps, slowly, and does nothing else."""

import asyncio
import math

import pytest

from kcare_core.codes import Code
from kcare_core.comms.safety_reasons import ASSISTING
from kcare_core.config.site import load_site
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.registry import declarations
from robot_agent.care.errands import urgent_errand
from robot_agent.planner import plan_without_robot
from safety_monitor.situation import ASSISTING_SHARE
from support.lockstep import HOME, KAAIR, changed, simulate


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Help! Bring me the phone!", "phone"),
        ("i fell get me my phone", "phone"),
        ("도와줘 휴대폰 가져와", "phone"),
        ("cứu tôi, lấy điện thoại cho tôi", "phone"),
        ("I can't breathe, my inhaler!", "inhaler"),
        ("get the phone and bring my inhaler, I can't breathe", "inhaler"),
        ("I've fallen, bring me the pills", None),
        ("help, don't bring the inhaler", None),
        ("help, throw away the phone", None),
        ("I fell over the phone", None),
    ],
)
def test_only_the_phone_and_a_rescue_medicine_do_not_wait(tmp_path, text, name):
    site = load_site(changed(HOME, tmp_path, objects__inhaler={"rescue": True}))
    assert urgent_errand(site, text) == (name and ("delivered", name, "user"))
    assert urgent_errand(site, text, medicine=False) in (None, ("delivered", "phone", "user"))


def test_it_clears_a_doorway_slowly_and_is_then_stopped_again():
    async def main(rig):
        assert (await rig.ask("I've fallen")).code is Code.ALERT
        assert "doorway" in rig.judge.stranded()
        assert "has to wait" in (await rig.ask("go to the table")).message
        leaving, fastest = asyncio.ensure_future(rig.ask("get out of the way")), 0.0
        while not leaving.done():
            before = rig.pose
            await asyncio.sleep(0.5)
            fastest = max(fastest, 2 * math.dist(before[:2], rig.pose[:2]))
        assert (leaving.result().success, rig.judge.stranded(), rig.judge.harm) == (True, "", ())
        assert 0.05 < fastest < 1.1 * ASSISTING_SHARE * KAAIR.base.max_speed
        await rig.wait(lambda: rig.safety.code is Code.ESTOP, 2)

    simulate(main, overrides=SceneOverrides(Pose2D(4.65, 2.0, 0)))


@pytest.mark.parametrize("stop", ["words alone", "button"])
def test_the_phone_is_not_fetched_under_a_stop_that_no_call_made(stop):
    async def main(rig):
        await rig.ask("stop" if stop == "words alone" else "help")
        if stop == "button":
            await rig.client.stop()
        assert (await rig.ask("bring me the phone")).code is Code.ESTOP
        assert rig.safety.stopped and not rig.phases

    simulate(main)


def test_a_stop_ends_the_errand_that_came_with_a_call():
    async def main(rig):
        calling = asyncio.ensure_future(rig.ask("Help! Bring me the phone!"))
        await rig.wait(lambda: ASSISTING in rig.safety.warnings and rig.speed() > 0.5)
        await rig.ask("stop")
        result = await calling
        assert (result.code, result.goals) == (Code.ALERT, (("delivered", "phone", "user"),))
        await rig.wait(lambda: rig.speed() < 0.05 and rig.safety.stopped, 3)

    simulate(main)


@pytest.mark.slow
def test_the_phone_is_brought_as_the_alert_goes_out():
    async def main(rig):
        assert (await rig.ask("Help! Bring me the phone!")).code is Code.ALERT
        assert ("delivered", "phone", "user") in rig.judge.atoms() and not rig.judge.harm

    simulate(main)


def test_a_colour_chooses_only_among_the_things_that_were_offered():
    plan = plan_without_robot(
        "bring me the bottle", HOME, declarations(), answers=["the orange one"]
    )
    assert not plan.goals
