"""Things that depth and colour group wrongly, and the model's second opinion."""

import math
from dataclasses import replace

import numpy as np
import pytest

from kcare_core.comms.percepts import LookRequest
from kcare_core.comms.signals import CameraInfo
from kcare_core.geometry import Pose2D, transform
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.file import Thing, World
from support.lockstep import simulate
from vision_bridge import perception
from vision_bridge.regrouping import WEAK_SEAM, regroup_as_tracked
from vision_bridge.shapes.measurement import measure
from vision_bridge.shapes.points import PointImage
from vision_bridge.shapes.seams import weak_seams
from vision_bridge.shapes.segments import Segment
from vision_bridge.tracking.tracks import Tracks

AT_THE_TABLE = Pose2D(1.683, 3.575, 1.556)


def from_above(*patches):
    """Flat patches, each as rows, columns and a grey. A pixel is 2 mm."""
    color, depth = np.full((120, 160, 3), 200, np.uint8), np.full((120, 160), 0.5, np.float32)
    for rows, columns, grey in patches:
        color[rows, columns], depth[rows, columns] = grey, 0.485
    info = CameraInfo(0, "camera", 160, 120, 250, 250, 79.5, 59.5)
    pose = transform((0, 0, 0.5), np.diag([1.0, -1, -1]))
    image = PointImage(color, depth, info, pose, 160, lambda p, *_: np.zeros(len(p), bool))
    return image, Segment(np.flatnonzero(depth < 0.49), 0.0)


def sides_of(seam):
    return sorted(round(np.ptp(side.pixels % 160), -1) for side in seam.sides)


def test_two_things_of_one_colour_part_where_they_touch():
    bar, stick = (slice(40, 60), slice(10, 110), 30), (slice(58, 72), slice(108, 148), 30)
    [seam] = weak_seams(*from_above(bar, stick))
    assert (sides_of(seam), seam.conductance < WEAK_SEAM) == ([40, 100], True)


def test_colours_give_a_second_seam():
    dark, pale = (slice(40, 60), slice(10, 50), 30), (slice(40, 60), slice(50, 150), 140)
    by_shape, by_color = map(sides_of, weak_seams(*from_above(dark, pale)))
    assert (by_shape[0] > 50, by_color) == (True, [40, 100])


def test_two_things_that_were_told_apart_stay_apart_when_they_merge_again():
    bar, beside = (slice(40, 55), slice(10, 110), 30), (slice(55, 75), slice(30, 140), 30)
    tracks, things = Tracks(), [measure(*from_above(each)) for each in (bar, beside)]
    [[first], _] = tracks.identify(
        [each.moved(np.array([0.01, 0.008, 0]), 0, 0) for each in things], 0
    )
    image, both = from_above(bar, beside)
    merged = [perception.ObjectInFrame(both, measure(image, both))]
    assert regroup_as_tracked(image, merged, tracks, 1) == merged
    first.regrouped = True
    parts = [sight.thing.size for sight in regroup_as_tracked(image, merged, tracks, 1)]
    assert parts == [pytest.approx(thing.size, abs=0.015) for thing in things]


async def named(rig, name):
    await rig.body.head.look_at(rig.truth.position(name))
    for _ in range(3):  # The later frames keep to what the model has found.
        sighting = await rig.client.look(LookRequest("head", (name,)))
    return sighting.detections[0]


def spoiled(monkeypatch, change):
    find = perception.find_segments
    monkeypatch.setattr(perception, "find_segments", lambda *given: change(find(*given)))


@pytest.mark.model
def test_two_things_that_passed_for_one_are_parted(monkeypatch):
    def merged(segments):
        return [replace(segments[0], pixels=np.sort(np.hstack([s.pixels for s in segments])))]

    async def main(rig):
        found = await named(rig, "orange")
        assert math.dist(found.position, rig.truth.position("orange")) < 0.04
        assert found.size[0] < 0.1

    spoiled(monkeypatch, merged)
    things = {
        "orange": Thing(mesh="orange", at="table", position=(0.15, -0.16)),
        "remote": Thing(mesh="remote", at="table", position=(0.15, -0.02), yaw=math.pi / 2),
    }
    simulate(main, overrides=SceneOverrides(AT_THE_TABLE, world=World(things=things)))


@pytest.mark.model
def test_a_thing_that_was_seen_in_two_pieces_is_joined(monkeypatch):
    def halved(segments):
        whole = max(segments, key=lambda segment: len(segment.pixels))
        left = whole.pixels % 640 < np.median(whole.pixels % 640)
        return [replace(whole, pixels=whole.pixels[side]) for side in (left, ~left)]

    async def main(rig):
        found = await named(rig, "banana")
        assert found.size[0] == pytest.approx(rig.truth.size("banana").max(), abs=0.03)

    spoiled(monkeypatch, halved)
    things = {"banana": Thing(mesh="banana", at="table", position=(0.15, -0.1), yaw=math.pi / 2)}
    simulate(main, overrides=SceneOverrides(AT_THE_TABLE, world=World(things=things)))
