"""Naming by the real model, on rendered things that the site does not list."""

import math

import pytest

from kcare_core.codes import Code
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.file import Thing, World
from support.lockstep import simulate

pytestmark = pytest.mark.model


def test_an_unlisted_thing_is_fetched_by_its_name():
    async def main(rig):
        assert "banana" not in rig.setup.site.objects
        (await rig.ask("bring me the banana from the table")).check()
        assert ("delivered", "banana", "user") in rig.judge.atoms()
        assert not rig.judge.harm

    simulate(main)


def test_names_in_three_languages_lead_to_the_right_thing_and_an_absent_one_to_none():
    async def main(rig):
        await rig.do("move::table")
        for name in ("banana", "바나나", "chuối"):
            found = (await rig.body.vision.survey("table", name)).find(name)
            assert math.dist(found.position, rig.truth.position("banana")) < 0.1, name
        assert (await rig.skill("find", "stapler@table")).code is Code.ABSENT

    simulate(main)


def test_a_colour_chooses_among_things_of_one_kind():
    async def main(rig):
        await rig.do("move::table")
        for color in ("red", "blue"):
            name = f"{color} water bottle"
            found = (await rig.body.vision.survey("table", name)).find(name)
            assert math.dist(found.position, rig.truth.position(color)) < 0.1, color

    things = {
        color: Thing(mesh=f"{color} bottle", at="table", position=(0.1, across))
        for color, across in (("red", -0.15), ("blue", 0.15))
    }
    simulate(main, overrides=SceneOverrides(world=World(things=things)))
