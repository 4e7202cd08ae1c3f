"""Finding someone who sits elsewhere than the site says, and serving them there."""

import asyncio
import math

import numpy as np
import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.geometry import Pose2D, wrap
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.perception import person_search
from kcare_skills.perception.person_search import PersonSearch
from kcare_skills.perception.seat_measuring import seat_in_bed
from robot_agent.language.assent import says_it_is_them
from support.lockstep import HOME, changed, few, simulate

SEATS = [
    (7.3, 4.3, math.pi),
    (0.7, 3.4, -0.4),
    (5.3, 1.0, 1.9),
    (1.6, 2.2, math.pi / 2),
    (3.4, 3.9, -1.2),
]
KITCHEN = [[4.7, 2.8], [8, 2.8], [8, 5.6], [4.7, 5.6]]

IN_BED = (6.75, 0.5, math.pi / 2)


def answering(rig, *answers):
    """Answer each question of the robot in turn, and return a list that collects them."""
    asked, left, speaking = [], list(answers), []

    def hear(said):
        if said.asks:
            asked.append(said.text)
            speaking.extend(asyncio.ensure_future(rig.ask(each)) for each in left[:1])
            del left[:1]

    rig.bus.subscribe(ports.ANNOUNCEMENTS, hear)
    return asked


def elsewhere(tmp_path, seat, main, clothes=HOME.people["user"].clothes, **changes):
    (tmp_path / "true").mkdir()
    true = changed(
        HOME, tmp_path / "true", people__user__pose=[*seat], people__user__clothes=clothes
    )
    (world := tmp_path / "world.yaml").write_text(f"version: 1\nsite: {true}\n")
    site, start = changed(HOME, tmp_path, **changes), Pose2D(3.1, 1.72, -math.pi / 2)
    return simulate(main, overrides=SceneOverrides(start), site=site, sim_truth=str(world))


@pytest.mark.parametrize("seat", few([(each,) for each in SEATS]))
def test_she_is_found_and_served_where_she_sits(tmp_path, seat):
    async def main(rig):
        rig.put_on("apple", "side table")
        said = rig.record(ports.ANNOUNCEMENTS)
        result = await rig.ask("bring me the apple from the side table")
        assert result.code is Code.OK, result.message
        assert ("delivered", "apple", "user") in rig.judge.atoms()
        assert not rig.judge.harm
        assert not [each.text for each in said if "lying" in each.text]
        found = rig.body.whereabouts.last_seen["user"]
        assert found.distance(Pose2D(*seat)) < 0.1
        assert abs(wrap(found.yaw - seat[2])) < 0.25
        assert rig.body.site.seat("user") == HOME.seat("user")

    elsewhere(tmp_path, seat, main)


@pytest.mark.slow
def test_she_is_not_looked_for_in_a_private_room(tmp_path):
    async def main(rig):
        began = rig.bus.now()
        assert (await rig.ask("check on her")).code is Code.ABSENT
        assert not rig.body.whereabouts.last_seen
        assert rig.bus.now() - began < 300
        await rig.wait(lambda: rig.bus.latched[ports.ALERTS.name].alerts, 5)

    elsewhere(tmp_path, SEATS[0], main, rooms={"kitchen": {"corners": KITCHEN, "private": True}})


@pytest.mark.parametrize(
    ("answers", "code"),
    few([(["no, I'm visiting"], Code.ABSENT), (["yes"], Code.OK), (["why?"], Code.NO_ANSWER)]),
)
def test_away_from_her_seat_a_medicine_needs_her_word_and_not_her_clothes(
    tmp_path, monkeypatch, answers, code
):
    monkeypatch.setattr(person_search, "LONGEST_S", 50.0)

    async def main(rig):
        rig.put_on("pill box", "side table")
        await rig.do("pick::pill box@side table")
        asked, result = answering(rig, *answers), await rig.ask("give me the pill box")
        assert asked[0] == "Excuse me, do you live here?"
        assert result.code is code, result.message
        assert (("delivered", "pill box", "user") in rig.judge.atoms()) == (code is Code.OK)

    elsewhere(tmp_path, SEATS[4], main)


@pytest.mark.model
def test_with_no_clothes_in_the_site_she_is_asked_once_who_she_is(tmp_path):
    async def main(rig):
        asked = answering(rig, "yes", "I'm fine", "I'm fine")
        for _ in range(2):
            assert (await rig.ask("check on her")).code is Code.OK
        assert asked == ["Excuse me, do you live here?", *["Are you all right?"] * 2]

    elsewhere(tmp_path, HOME.seat("user"), main, "#39508f", people__user__clothes=None)


@pytest.mark.model
@pytest.mark.slow
def test_she_is_found_and_served_in_bed_in_other_clothes(tmp_path):
    async def main(rig):
        rig.put_on("apple", "side table")
        answering(rig, "yes")
        result = await rig.ask("bring me the apple from the side table")
        assert result.code is Code.OK, result.message
        assert ("delivered", "apple", "user") in rig.judge.atoms()
        assert not rig.judge.harm

    elsewhere(tmp_path, IN_BED, main, "#d9a7b8")


@pytest.mark.parametrize(("chest", "yaw"), [((6.8, 0.4), 1.5708), ((7.3, 1.7), -1.5708)])
def test_in_bed_she_sits_with_her_back_to_its_nearer_end(chest, yaw):
    seat = seat_in_bed(HOME, np.array([*chest, 1.1]))
    assert math.dist(seat[:2], chest) < 0.05
    assert abs(wrap(seat.yaw - yaw)) < 0.01
    assert seat_in_bed(HOME, np.array([3.0, 3.0, 0.9])) is None


@pytest.mark.parametrize(
    ("words", "is_them"),
    [
        *(
            (each, True)
            for each in ("yes", "Yes, I do.", "that's me", "네, 저예요", "vâng, tôi đây")
        ),
        *((each, False) for each in ("It is her daughter", "okay, she's in bed", "I'm fine", "")),
        *((each, False) for each in ("no I am not", "no, it's me", "I am her son", "who I am")),
    ],
)
def test_only_a_plain_yes_says_who_someone_is(words, is_them):
    assert says_it_is_them(words) == is_them


@pytest.mark.model
def test_a_medicine_is_kept_if_someone_else_is_near_enough_to_answer_for_her():
    async def main(rig):
        await rig.do("move::user")
        search = PersonSearch(rig.body, "user", lambda _: None, must_say=True)
        with pytest.raises(Failure, match="cannot tell who"):
            await search.meet()

    front = HOME.seat("user").compose(Pose2D(1.1, 0, math.pi))
    visitor = {"visitor": front.compose(Pose2D(0.2, 1.5))}
    simulate(main, overrides=SceneOverrides(front, standing=visitor))


def test_with_no_seat_in_the_site_she_is_found_and_served(tmp_path):
    async def main(rig):
        rig.put_on("apple", "side table")
        result = await rig.ask("bring me the apple from the side table")
        assert result.code is Code.OK, result.message
        assert ("delivered", "apple", "user") in rig.judge.atoms()
        assert not rig.judge.harm

    elsewhere(tmp_path, HOME.seat("user"), main, people__user__pose=None)


def test_she_is_looked_for_where_she_says_that_she_is_even_in_a_private_room(tmp_path):
    async def main(rig):
        answering(rig, "I'm fine", "I'm fine")
        assert (await rig.ask("check on her, she is in the kitchen")).code is Code.OK
        here = rig.body.world.pose()
        assert here.distance(Pose2D(*SEATS[0])) < 2.3
        assert (await rig.ask("check on her")).code is Code.OK
        assert rig.body.world.pose().distance(here) < 0.05

    elsewhere(tmp_path, SEATS[0], main, rooms={"kitchen": {"corners": KITCHEN, "private": True}})
