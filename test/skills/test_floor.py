"""Finding a thing on the floor, and picking it up."""

import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms.safety_reasons import CAUGHT
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.manipulation.grasping import Grasping
from kcare_skills.perception.floor_search import FloorSearch
from support.lockstep import HOME, changed, few, simulate

SEAT = HOME.seat("user")
BEFORE_HER = SceneOverrides(SEAT.compose(Pose2D(1.9, 0.1, 3.1)))


def drop(rig, name, ahead, aside):
    x, y, _ = SEAT.compose(Pose2D(ahead, aside))
    rig.truth.move(name, (x, y, rig.truth.size(name)[2] / 2 + 0.001), 0.6)


@pytest.mark.parametrize(
    ("name", "ahead", "aside"),
    few([("cup", 0.55, -0.33), ("phone", 0.9, 0.2), ("apple", 1.0, -0.3)]),
    ids=["beside her foot", "flat and black", "round"],
)
def test_what_she_has_dropped_is_brought_to_her(name, ahead, aside):
    async def main(rig):
        drop(rig, name, ahead, aside)
        assert (await rig.ask(f"I dropped my {name}, can you pick it up")).success
        assert ("delivered", name, "user") in rig.judge.atoms()
        assert rig.judge.harm == ()

    simulate(main, overrides=BEFORE_HER)


def test_a_search_of_every_place_ends_with_the_floor_around_her(tmp_path):
    apple = HOME.objects["apple"].model_dump(mode="json", exclude_none=True) | {"at": "side table"}
    only = {"side table": HOME.places["side table"].model_dump(mode="json", exclude_unset=True)}
    site = changed(HOME, tmp_path, places=only, objects={"apple": apple}, spill={})

    async def main(rig):
        drop(rig, "apple", 0.9, 0.3)
        assert ("on", "apple", "floor") in (await rig.skill("find", "apple")).observed
        assert rig.judge.harm == ()

    simulate(main, overrides=BEFORE_HER, site=site)


def test_nothing_is_put_down_on_the_floor():
    async def main(rig):
        assert (await rig.skill("place", "cup>>floor")).code is Code.BAD_INPUT

    simulate(main)


def test_the_judge_counts_a_wheel_at_a_thing_and_a_fall_but_not_lying_there():
    async def main(rig):
        drop(rig, "phone", 1.3, 0.35)
        await rig.look_at_floor()
        assert (("on", "phone", "floor") in rig.judge.atoms(), rig.judge.harm) == (True, ())
        await rig.drive(0.1, 0, 7)
        rig.truth.move("cup", (2.5, 3.0, 0.3))
        await rig.drive(0, 0, 1)
        assert {"the base ran into phone", "cup dropped"} <= {*rig.judge.harm}

    simulate(main, ["safety_monitor"], overrides=BEFORE_HER)


@pytest.mark.parametrize("asked_for", [False, True])
def test_only_a_request_for_the_floor_leads_to_a_seat_in_a_private_room(tmp_path, asked_for):
    room = {"corners": [[1.5, 0], [4.7, 0], [4.7, 2.2], [1.5, 2.2]], "private": True}

    async def main(rig):
        await rig.drive(0, 0, 0.5)
        search = FloorSearch(rig.body, "floor", "phone", asked_for, print)
        return await anext(search.surveys(), None) is not None

    site = changed(HOME, tmp_path, rooms={"her room": room})
    assert simulate(main, overrides=BEFORE_HER, site=site) == asked_for


@pytest.mark.parametrize(("caught", "place"), few([(True, "floor"), (False, "counter")]))
def test_a_load_from_the_floor_is_left_there_only_if_it_is_caught(caught, place):
    async def main(rig):
        drop(rig, "apple", 1.0, 0.1)
        await rig.do("find::apple@floor")
        grasping = Grasping(rig.body, {"object": "apple"}, print)
        await grasping.grip(*await grasping.close_in())
        rig.body.payload.note_refusal(Failure(Code.UNSAFE, CAUGHT * caught))
        await rig.do("put_down")
        assert ("on", "apple", place) in rig.judge.atoms()

    simulate(main, overrides=BEFORE_HER)
