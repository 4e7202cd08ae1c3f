"""Detection on rendered pixels, held against where things really are."""

import math

import numpy as np
import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms import percepts, ports
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.file import Thing, World
from support.lockstep import HOME, changed, simulate


def in_base(pose, position):
    return (pose.inverse().matrix() @ (*position, 1))[:3]


@pytest.mark.parametrize("place", ["table", "counter", "shelf", "nightstand"])
def test_the_head_places_each_object_within_a_centimetre(place):
    async def main(rig):
        await rig.do(f"move::{place}")
        for name in (name for name, item in HOME.objects.items() if item.at == place):
            sighting = await rig.body.vision.head(rig.truth.position(name), [name])
            (found,) = sighting.detections
            true = in_base(rig.pose, rig.truth.position(name))
            assert math.dist(in_base(sighting.base, found.position), true) < 0.01
            assert found.upright
            assert found.grasps

    simulate(main, seed=2)


def test_a_thing_of_the_right_colour_and_the_wrong_size_is_not_the_object(tmp_path):
    async def main(rig):
        await rig.do("move::table")
        seen = await rig.body.vision.head(rig.truth.position("box"), ["cup"])
        assert [
            math.dist(d.position, rig.truth.position("box")) > 0.1 for d in seen.detections
        ] in (
            [],
            [True],
        )

    look = {"color": HOME.appearance("cup").color, "shape": "box", "size": [0.25, 0.25, 0.2]}
    simulate(main, site=changed(HOME, tmp_path, objects__box={"at": "table", "appearance": look}))


def test_an_object_is_known_by_its_pixels_and_not_by_its_identity():
    async def main(rig):
        await rig.do("move::shelf")
        there = rig.truth.position("red bottle")
        seen = await rig.body.vision.head(there, ["red bottle", "blue bottle"])
        assert [d.name for d in seen.detections if math.dist(d.position, there) < 0.05] == [
            "blue bottle"
        ]

    world = World(things={"red bottle": Thing(mesh="blue bottle")})
    simulate(main, overrides=SceneOverrides(world=world))


def test_a_person_is_found_where_they_sit():
    async def main(rig):
        await rig.do("move::user")
        seated = await rig.body.vision.person("user")
        assert seated.seat.distance(HOME.seat("user")) < 0.1

    simulate(main)


def test_the_cloud_leaves_the_robot_out():
    async def main(rig):
        sighting = await rig.client.look(percepts.LookRequest("wrist", cloud=True))
        assert len(sighting.cloud) > 100
        assert np.linalg.norm(sighting.cloud - rig.tool, axis=1).min() > 0.08

    simulate(main, ["vision_bridge"])


def test_the_cameras_render_only_during_a_look():
    async def main(rig):
        camera = rig.bus.publisher(ports.color_topic(rig.setup.robot.cameras.head))
        await rig.client.look(percepts.LookRequest("head"))
        assert not camera.wanted

    simulate(main, ["vision_bridge"])


@pytest.mark.parametrize(
    ("request_", "code", "text"),
    [
        (percepts.LookRequest("foot"), Code.BAD_INPUT, "valid choices: head"),
        (percepts.LookRequest("head", ("",)), Code.BAD_INPUT, "names of 1 to"),
        (percepts.LookRequest("head", id=7), Code.BAD_INPUT, "nothing with the id 7"),
        (
            percepts.LookRequest("head", ("unicorn",)),
            Code.PERCEPTION_UNAVAILABLE,
            "kcare models fetch",
        ),
    ],
)
def test_a_look_that_cannot_be_made_says_why(request_, code, text):
    async def main(rig):
        with pytest.raises(Failure, match=text) as error:
            await rig.client.look(request_)
        assert error.value.code is code

    simulate(main, ["vision_bridge"])
