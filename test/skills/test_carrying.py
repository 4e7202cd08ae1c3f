"""Bringing a load in and handing it over, where room or time is short."""

from dataclasses import replace

import numpy as np

from kcare_core.comms.messages import Detection
from kcare_skills.body import arm
from kcare_skills.body.survey import Survey
from kcare_skills.skills import hand_over
from rig import HOME, changed, simulate


def test_a_hand_over_succeeds_when_planning_is_slow(monkeypatch):
    async def main(rig):
        goal = await rig.start("bring me the cup from the table")
        await rig.phase("looking at user")
        monkeypatch.setattr(arm, "SLIDE_PLANNING_S", 1.5)
        result = await goal.result()
        assert [step.detail for step in result.steps if step.state == "failed"] == []
        assert ("delivered", "cup", "user") in rig.judge.atoms()
        assert not rig.judge.harm

    simulate(main)


def test_a_part_of_a_flat_load_that_was_not_measured_is_not_taken_for_a_hand(tmp_path, monkeypatch):
    look = {"color": "magenta", "shape": "box", "size": [0.2, 0.05, 0.008]}
    monkeypatch.setattr(hand_over, "PATIENCE_S", 3.0)

    async def main(rig):
        await rig.do("pick::ruler@table")
        load = replace(rig.body.arm.load, size=(0.05, 0.05, 0.008))
        rig.body.arm.load = load
        own = await hand_over._points_about(rig.body, load)
        assert await hand_over.taken(rig.body, load, own[:0])
        assert not await hand_over.taken(rig.body, load, own)

    site = changed(HOME, tmp_path, objects={"ruler": {"at": "table", "appearance": look}})
    simulate(main, site=site)


def test_a_neighbour_of_a_long_flat_thing_does_not_stand_on_it():
    def thing(x, y, bottom, *size):
        return Detection("", (x, y, bottom + size[2] / 2), 0.0, True, 1.0, size=size)

    spoon, beside = thing(0, 0, 0.74, 0.2, 0.04, 0.018), thing(0.05, 0.06, 0.74, 0.06, 0.06, 0.1)
    on_top = thing(0.05, 0, 0.758, 0.06, 0.06, 0.1)
    survey = Survey(HOME, "table", (spoon, beside, on_top), np.empty((0, 3)))
    assert [*survey.stacked()] == [(on_top, spoon)]


def test_a_glance_gives_the_free_spots_of_the_place_that_it_is_at():
    async def main(rig):
        await rig.do("move::table")
        await rig.body.eyes.survey("table")
        tray = rig.setup.site.box("tray")
        survey = await rig.body.glance("tray", tray.centre)
        spots = survey.free_spots(0.04, rig.body.world.pose())
        assert spots
        assert (tray.footprint_distance(np.array(spots)) < 0).all()

    simulate(main)
