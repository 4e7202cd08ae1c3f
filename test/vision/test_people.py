"""People are found by sight in any posture, and laundry and a dog are not taken for a fall."""

import asyncio

import numpy as np
import pytest

from kcare_core.comms import ports
from kcare_core.comms.safety_reasons import LYING
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import simulate

pytestmark = pytest.mark.model
START, AHEAD = Pose2D(1.6, 2.6), Pose2D(3.5, 2.6, 1.9)


@pytest.mark.parametrize(
    ("scene", "postures"),
    [
        ({}, []),
        ({"standing": {"visitor": AHEAD}}, ["standing"]),
        ({"lying": {"visitor": AHEAD}}, ["fallen"]),
        ({"props": ("slid down",)}, ["fallen"]),
        ({"props": ("dog",)}, []),
    ],
    ids=str,
)
def test_a_look_gives_the_posture_of_whoever_is_there(scene, postures):
    async def main(rig):
        for prop in scene.get("props", ()):
            rig.truth.put(prop, AHEAD)
        await asyncio.sleep(1)
        seen = await rig.body.vision.people(np.array([*AHEAD[:2], 0.7]))
        near = (each for each in seen if AHEAD.distance(Pose2D(*each.position[:2])) < 0.6)
        assert [each.name for each in near] == postures

    nodes = ["safety_monitor", "skills", "vision_bridge"]
    simulate(main, nodes, overrides=SceneOverrides(START, **scene))


@pytest.mark.parametrize(("prop", "asked"), [("laundry", False), ("slid down", True)])
def test_on_a_drive_it_asks_a_person_on_the_floor_and_not_a_heap_of_laundry(prop, asked):
    async def main(rig):
        rig.truth.put(prop, AHEAD)
        said, states = rig.record(ports.ANNOUNCEMENTS), rig.record(ports.SAFETY_STATE)
        await rig.skill("moveb", "2.3,2.6,0")
        await asyncio.sleep(10)
        assert any(LYING in each.warnings for each in states)
        assert any("lying on the floor" in each.text for each in said) == asked

    simulate(main, overrides=SceneOverrides(START, props=(prop,)))
