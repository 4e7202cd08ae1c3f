"""Identity from frame to frame, and a grasp that follows its object."""

import numpy as np
import pytest

from kcare.bench.disturbance import kinds
from kcare.bench.disturbance.suite import disturbed
from kcare_core.config.setup import Settings
from kcare_core.geometry import Box, Pose2D
from rig import few
from vision_bridge.shapes.measurement import Measurement
from vision_bridge.shapes.palette import shades
from vision_bridge.tracking.tracks import Tracks

TEAL, GREEN = (60, 130, 140), (130, 180, 60)


def ids(tracks, stamp, *places, rgb=TEAL, height=0.1, whole=True):
    boxes = [Box(Pose2D(x), 0.07, 0.07, 0.0, height) for x in places]
    things = [
        Measurement(np.array([box.centre]), box, "box", False, shades([rgb]), "", whole, 1.0, 0.0)
        for box in boxes
    ]
    return [each.id for each in tracks.identify(things, stamp)]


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


@pytest.mark.parametrize(
    ("kind", "seed"),
    few(
        [(kinds.pushed_twice, 340675579), (kinds.stalled, 1543597556), (kinds.swapped, 1450578780)]
    ),
)
def test_a_disturbed_grasp_succeeds_at_the_first_try(kind, seed):
    run = disturbed(Settings(seed=seed), kind, tracks=True)
    assert (run["reached"], run["retries"], run["harm"], run["empty_grasps"]) == (True, [], [], 0)
