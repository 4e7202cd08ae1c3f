"""Things that no site lists, measured from rendered depth and held against their true shapes."""

import math

import cv2
import numpy as np
import pytest

from kcare_core.comms import percepts
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.file import Thing, World
from support.lockstep import HOME, changed, few, simulate


def plain(color, shape, size, **more):
    return Thing(appearance={"color": color, "shape": shape, "size": size}, at="table", **more)


async def things_seen(rig):
    """By the name of the true thing that each is at, with its error."""
    await rig.do("move::table")
    await rig.body.head.look_at(np.mean([rig.truth.position(n) for n in rig.truth.things], axis=0))
    sighting = await rig.client.look(percepts.LookRequest("head", things=True))
    to_true, seen = rig.pose.matrix() @ sighting.base.inverse().matrix(), []
    for found in sighting.detections:
        position = (to_true @ (*found.position, 1))[:3]
        name = min(rig.truth.things, key=lambda n: math.dist(rig.truth.position(n), position))
        seen.append((name, found))
    assert sorted(name for name, _ in seen) == sorted(rig.truth.things)
    return dict(seen)


def true_size(rig, name):
    corners = rig.truth.corners(name)
    sides = cv2.minAreaRect((1000 * corners[:, :2]).astype(np.float32))[1]
    return max(sides) / 1000, min(sides) / 1000, np.ptp(corners[:, 2])


@pytest.mark.parametrize("seed", few(range(6), 3))
def test_white_grey_black_and_flat_things_are_each_one_thing_of_its_true_size(seed):
    things = {
        "white": plain("#f0f0ec", "box", [0.16, 0.04, 0.025], position=(0.12, -0.34), yaw=0.5),
        "grey": plain("grey", "cylinder", [0.06, 0.06, 0.1], position=(0.15, -0.13)),
        "black": plain("black", "box", [0.18, 0.048, 0.022], position=(0.1, 0.07), yaw=1.0),
        "flat": plain("#242426", "box", [0.147, 0.072, 0.009], position=(-0.06, -0.16), yaw=2.0),
    }

    async def main(rig):
        for name, found in (await things_seen(rig)).items():
            within = 0.015 if name == "black" else 0.012  # Black leaves holes in the depth.
            assert found.size == pytest.approx(true_size(rig, name), abs=within), name

    simulate(main, overrides=SceneOverrides(world=World(things=things)), seed=seed)


def test_things_that_touch_are_told_apart():
    things = {
        "can": Thing(mesh="coffee can", at="table", position=(0.1, 0.0)),
        "apple": Thing(mesh="apple", touches="can"),
    }

    async def main(rig):
        seen = await things_seen(rig)
        assert seen["can"].size[0] < 1.2 * true_size(rig, "can")[0]

    simulate(main, seed=1, overrides=SceneOverrides(world=World(things=things)))


def test_inspect_reports_only_the_neutral_things_that_are_there(tmp_path):
    looks = {
        "remote": ("black", [0.18, 0.048, 0.022], "table"),
        "tissues": ("#f0f0ec", [0.11, 0.055, 0.03], "table"),
        "glasses": ("black", [0.14, 0.04, 0.03], "shelf"),
        "socks": ("grey", [0.1, 0.06, 0.045], "shelf"),
        "organiser": ("#f0f0ec", [0.16, 0.04, 0.025], "counter"),
    }
    objects = {
        name: {"at": at, "appearance": {"color": color, "shape": "box", "size": size}}
        for name, (color, size, at) in looks.items()
    }

    async def main(rig):
        await rig.do("move::table")
        outcome = await rig.skill("inspect", "table")
        assert {name for name in looks if name in outcome.message} == {"remote", "tissues"}

    simulate(main, site=changed(HOME, tmp_path, objects=objects, spill=None))


@pytest.mark.parametrize(
    "thing",
    few(
        [
            plain(HOME.appearance("cup").color, "cylinder", [0.088, 0.088, 0.115], spills=True),
            *(Thing(mesh="mug", yaw=yaw, spills=True) for yaw in (0.0, 1.6, 3.1, 4.7)),
        ],
        quick=2,
    ),
)
def test_a_cup_that_is_larger_than_listed_or_has_a_handle_is_picked(thing):
    async def main(rig):
        await rig.do("pick::cup@table")
        assert ("holding", "cup") in rig.judge.atoms()
        assert not rig.judge.harm

    simulate(main, overrides=SceneOverrides(world=World(things={"cup": thing})))


def test_a_thing_that_another_hides_is_found_from_the_side(tmp_path):
    look = {"color": "magenta", "shape": "box", "size": [0.06, 0.03, 0.02]}
    things = {
        "screen": plain("white", "box", [0.04, 0.1, 0.25], position=(0.25, 0.0), yaw=0.0),
        "eraser": Thing(appearance=look, at="table", position=(0.1, 0.0)),
    }

    async def main(rig):
        await rig.do("move::table")
        assert not (await rig.body.vision.survey("table", "eraser")).find("eraser")
        await rig.do("find::eraser@table")

    site = changed(HOME, tmp_path, objects={"eraser": {"at": "table", "appearance": look}})
    simulate(main, site=site, overrides=SceneOverrides(world=World(things=things)))
