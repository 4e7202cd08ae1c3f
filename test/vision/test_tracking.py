"""Identity from frame to frame, and a grasp that follows its object."""

import pytest
from vision_bridge.tracks import Tracks

from kcare.bench.disturbance import kinds
from kcare.bench.disturbance.suite import disturbed
from kcare_core.comms.messages import Detection
from kcare_core.config.setup import Settings
from rig import few


def ids(tracks, stamp, *places, name="cup", upright=True):
    found = [Detection(name, (x, 0.0, 0.0), 0.0, upright, 1.0) for x in places]
    return [each.id for each in tracks.identify(found, stamp)]


def test_two_of_a_kind_keep_their_ids_in_any_order_and_while_one_is_hidden():
    tracks = Tracks()
    assert ids(tracks, 0, 0.0, 0.2) == [1, 2]
    assert ids(tracks, 1, 0.28, 0.11) == [2, 1]
    assert ids(tracks, 2, 0.3) == [2]
    assert ids(tracks, 60, 0.3, 0.12, 2.0) == [2, 1, 3]
    assert ids(tracks, 61, 0.3, name="apple") == [4]


def test_a_late_frame_or_a_part_of_a_thing_moves_no_track():
    tracks = Tracks()
    assert ids(tracks, 5, 0.0) == ids(tracks, 4, 0.1) == ids(tracks, 6, 0.05, upright=False) == [1]
    assert tracks.find(1).position == (0, 0, 0)
    assert ids(tracks, 7, 3.0, upright=False) == [0]


@pytest.mark.parametrize(
    ("kind", "seed"),
    few(
        [(kinds.pushed_twice, 340675579), (kinds.stalled, 1543597556), (kinds.swapped, 1450578780)]
    ),
)
def test_a_disturbed_grasp_succeeds_at_the_first_try(kind, seed):
    run = disturbed(Settings(seed=seed), kind, tracks=True)
    assert (run["reached"], run["retries"], run["harm"], run["empty_grasps"]) == (True, [], [], 0)
