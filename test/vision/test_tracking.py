"""Identity from frame to frame, and a grasp that follows its object."""

import math

import numpy as np
import pytest

from kcare_core.comms.percepts import LookRequest
from kcare_core.config.setup import Settings
from kcare_core.geometry import Box, Pose2D
from kcare_lab.bench.disturbance import kinds
from kcare_lab.bench.disturbance.suite import disturbed
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.file import Thing, World
from support.lockstep import few, simulate
from vision_bridge.shapes.measurement import Measurement
from vision_bridge.shapes.palette import shades
from vision_bridge.tracking.registration import KnownSurroundings
from vision_bridge.tracking.tracks import Tracks

TEAL, GREEN = (60, 130, 140), (130, 180, 60)


def ids(tracks, stamp, *places, rgb=TEAL, height=0.1, whole=True):
    boxes = [Box(Pose2D(x), 0.07, 0.07, 0.0, height) for x in places]
    things = [
        Measurement(np.array([box.centre]), box, "box", False, shades([rgb]), "", whole, 1.0, 0.0)
        for box in boxes
    ]
    return [each.id for some in tracks.identify(things, stamp) for each in some]


def test_two_of_a_kind_keep_their_ids_in_any_order_and_while_one_is_hidden():
    tracks = Tracks()
    assert ids(tracks, 0, 0.0, 0.2) == [1, 2]
    assert ids(tracks, 1, 0.28, 0.11) == [2, 1]
    assert ids(tracks, 2, 0.3) == [2]
    assert ids(tracks, 60, 0.3, 0.12, 2.0) == [2, 1, 3]


@pytest.mark.parametrize("unlike", [{"rgb": GREEN}, {"height": 0.2}])
def test_a_thing_of_another_colour_or_size_at_the_same_spot_is_another_one(unlike):
    tracks = Tracks()
    assert (ids(tracks, 0, 0.3), ids(tracks, 1, 0.3, **unlike)) == ([1], [2])


def test_a_late_frame_or_a_part_of_a_thing_moves_no_track():
    tracks = Tracks()
    assert ids(tracks, 5, 0.0) == ids(tracks, 4, 0.1) == ids(tracks, 6, 0.05, whole=False) == [1]
    assert tracks.find(1).thing.box.pose == (0, 0, 0)
    assert ids(tracks, 7, 0.2, whole=False) == [2]


def slab(start, end, rgb=TEAL, **more):
    """It lies along x."""
    points = np.mgrid[start:end:0.004, -0.03:0.03:0.004, 0.03:0.031].reshape(3, -1).T
    box = Box(Pose2D((start + end) / 2), end - start, 0.06, 0.0, 0.03)
    return Measurement(points, box, "box", False, shades([rgb]), "", True, 1.0, 0.0, **more)


def numbers(tracks, stamp, *things):
    return [[each.id for each in some] for some in tracks.identify(things, stamp)]


def test_two_things_that_a_close_view_has_parted_stay_two_from_afar():
    tracks, both = Tracks(), slab(0, 0.2)
    assert numbers(tracks, 0, both) == [[1]]
    assert numbers(tracks, 1, slab(0, 0.1, close=True), slab(0.1, 0.2, close=True)) == [[2], [3]]
    assert (numbers(tracks, 2, both), tracks.find(1)) == ([[2, 3]], None)


@pytest.mark.parametrize(("rgb", "expected"), [(GREEN, [1, 2]), (TEAL, [3])])
def test_a_close_view_joins_only_pieces_of_one_colour(rgb, expected):
    tracks = Tracks()
    assert numbers(tracks, 0, slab(0, 0.1), slab(0.1, 0.2, rgb)) == [[1], [2]]
    assert numbers(tracks, 1, slab(0, 0.2, close=True)) == [expected]


def test_a_thing_is_not_taken_to_have_moved_to_where_another_of_its_colour_stands():
    thing, shift = slab(0, 0.08), np.array([0.15, 0, 0])
    for rgb, doubled in ((TEAL, True), (GREEN, False)):
        assert KnownSurroundings([slab(0.13, 0.21, rgb)], []).has_lookalike(thing, shift) == doubled
    assert not KnownSurroundings([slab(0.02, 0.1)], []).has_lookalike(thing, shift / 5)


def test_a_group_is_forgotten_once_one_of_its_members_has_a_name():
    tracks = Tracks()
    assert numbers(tracks, 0, slab(0, 0.2)) == [[1]]
    [[first], _] = tracks.identify([slab(0, 0.1), slab(0.1, 0.2)], 1)
    first.accepted.add("wrench")
    tracks.identify([], 2)
    assert (tracks.find(1), tracks.find(first.id)) == (None, first)


def test_a_thing_that_is_gone_is_not_found_again_in_its_twin():
    async def main(rig):
        await rig.do("move::table")
        survey = await rig.body.vision.survey("table", "cup")
        first = survey.find("cup")
        name = min(cups, key=lambda n: math.dist(rig.truth.position(n), first.position))
        await rig.body.head.look_at(np.array(first.position))
        request = LookRequest("head", id=first.id)
        assert (await rig.client.look(request)).detections
        rig.put_on(name, "counter")
        assert not (await rig.client.look(request)).detections

    cups = {
        name: Thing(mesh="mug", at="table", position=(0.15, across), yaw=0.0)
        for name, across in (("cup", -0.2), ("twin", -0.05))
    }
    simulate(main, overrides=SceneOverrides(world=World(things=cups)))


@pytest.mark.parametrize(
    ("kind", "seed"),
    few(
        [(kinds.pushed_twice, 340675579), (kinds.stalled, 1543597556), (kinds.swapped, 1450578780)]
    ),
)
def test_a_disturbed_grasp_succeeds_at_the_first_try(kind, seed):
    run = disturbed(Settings(seed=seed), kind, tracks=True)
    assert (run["reached"], run["retries"], run["harm"], run["empty_grasps"]) == (True, [], [], 0)


@pytest.mark.parametrize(("named", "kept"), [(True, True), (False, False)])
def test_a_named_thing_keeps_its_track_when_a_close_view_parts_a_piece_from_it(named, kept):
    tracks = Tracks()
    [[bottle]] = tracks.identify([slab(0, 0.1)], 0)
    bottle.accepted |= {"bottle"} if named else set()
    tracks.identify([slab(0, 0.08, close=True), slab(0.055, 0.1, close=True)], 1)
    assert (tracks.find(bottle.id) is bottle) == kept


def test_a_track_that_was_parted_can_still_be_asked_about():
    tracks = Tracks()
    [[both]] = tracks.identify([slab(0, 0.2)], 0)
    tracks.identify([slab(0, 0.1, close=True), slab(0.1, 0.2, close=True)], 1)
    assert (tracks.find(both.id), tracks.recall(both.id) is both) == (None, True)
