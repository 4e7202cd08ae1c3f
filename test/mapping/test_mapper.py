"""Making a map from scans of a drawn flat, with odometry that drifts."""

import numpy as np
import pytest

from kcare_core.codes import ConfigError
from kcare_core.config.grid import FREE, OCCUPIED, load_grid
from kcare_core.geometry import Pose2D
from kcare_skills.mapping.occupancy import draw_grid
from support.scans import LIDAR, drive, plan, scan_at

pytest.importorskip("gtsam", reason="it has no wheel for Python 3.10")
from kcare_skills.mapping.map_maker import MapMaker
from kcare_skills.mapping.mapper import Mapper

RING = plan(14, 9, (2, 2, 12, 7), (0, 4, 0.4, 4.6), (5, 0, 5.5, 0.3), (13.5, 5, 14, 5.3))
ROUND = [(1, 1), (13, 1), (13, 8), (1, 8), (1, 1), (4, 1)]
FLAT = plan(8, 5, (3.9, 0, 4, 3), (0, 4, 1.5, 5), (6.5, 0, 8, 0.6), (5.5, 4.6, 6, 5))


def errors(poses, truths):
    origin = truths[0].compose(poses[0].inverse())
    return [origin.compose(pose).distance(true) for pose, true in zip(poses, truths, strict=True)]


def test_closing_a_loop_takes_out_the_drift_of_bare_corridors():
    mapper, rng = Mapper(), np.random.default_rng(0)
    truths = [p for p, odometry in drive(ROUND) if mapper.add(scan_at(RING, p, rng, 3.0), odometry)]
    mapper.solve()
    chained = [mapper.poses[0]]
    for each in mapper.constraints:
        chained += [chained[-1].compose(each.pose)] * (not each.closes_loop)
    assert errors(mapper.poses, truths)[-1] < 0.05 < errors(chained, truths)[-1] / 2


def test_a_keyframe_that_is_asked_for_takes_out_a_slip_on_a_short_move():
    mapper, rng, start = Mapper(), np.random.default_rng(0), Pose2D(2, 2)
    mapper.add(scan_at(FLAT, start, rng), Pose2D())
    scan, slipped = scan_at(FLAT, Pose2D(2.2, 2), rng), Pose2D(0.2, 0, 0.05)
    assert not mapper.add(scan, slipped)
    mapper.keyframe_wanted = True
    assert mapper.add(scan, slipped)
    assert abs(mapper.poses[0].inverse().compose(mapper.pose_at(slipped)).yaw) < 0.01


def test_someone_who_walks_by_is_not_drawn():
    rng, pose = np.random.default_rng(0), Pose2D(1, 1)
    rooms = [plan(5, 4, (x, 2, x + 0.2, 2.2)) for x in np.linspace(1, 4, 8)]
    grid = draw_grid([scan_at(room, pose, rng) for room in rooms], [pose] * len(rooms), LIDAR)
    walls = grid.centres(grid.cells == OCCUPIED)
    assert np.abs(np.hstack([walls, walls - (5, 4)])).min(axis=1).max() < 0.08
    assert (grid.cells == FREE).sum() * grid.resolution**2 > 15


def test_a_map_that_was_cut_short_goes_on_from_wherever_the_robot_is_switched_on(tmp_path):
    path, rng, truths = tmp_path / "flat.yaml", np.random.default_rng(0), []
    areas = []
    for resume, way in (
        (False, [(1, 0.5), (2.5, 2)]),
        (True, [(3, 1.5), (3, 4), (7, 3.5), (5, 1)]),
    ):
        maker = MapMaker(path, LIDAR, resume)
        truths += [p for p, odometry in drive(way) if maker.add(scan_at(FLAT, p, rng), odometry)]
        maker.save()
        areas.append(maker.area_m2)
    assert max(errors(maker.mapper.poses, truths)) < 0.04
    assert areas[0] < 28 < 34 < areas[1] < 38
    grid = load_grid(path)
    spans = np.ptp(grid.centres(grid.cells == OCCUPIED), axis=0)
    assert sorted(spans) == pytest.approx([5, 8], abs=0.15)  # Its walls run along its axes.


def test_mapping_does_not_go_on_in_a_room_that_only_looks_like_a_mapped_one(tmp_path):
    twins = plan(9, 4, (4.4, 0, 4.5, 4), (0, 3, 1, 4), (4.5, 3, 5.5, 4), (8.9, 0, 9, 4))
    maker, rng = MapMaker(path := tmp_path / "flat.yaml", LIDAR, False), np.random.default_rng(0)
    maker.add(scan_at(twins, Pose2D(3.5, 3), rng), Pose2D())
    maker.save()
    maker = MapMaker(path, LIDAR, resume=True)
    assert not maker.add(scan_at(twins, Pose2D(5.5, 0.8), rng), Pose2D())
    assert maker.add(scan_at(twins, Pose2D(3.0, 2.5), rng), Pose2D())


def test_no_map_is_overwritten_and_damaged_keyframes_are_named(tmp_path):
    maker = MapMaker(path := tmp_path / "flat.yaml", LIDAR, resume=False)
    maker.add(scan_at(FLAT, Pose2D(1, 1), np.random.default_rng(0)), Pose2D())
    maker.save()
    with pytest.raises(ConfigError, match="add --resume"):
        MapMaker(path, LIDAR, resume=False)
    assert len(MapMaker(path, LIDAR, resume=True).mapper.poses) == 1
    whole = (keyframes := tmp_path / "flat.keyframes.npz").read_bytes()
    for length in (0, 3, 200, len(whole) - 10):
        keyframes.write_bytes(whole[:length])
        with pytest.raises(ConfigError, match=r"flat\.keyframes\.npz: it is damaged"):
            MapMaker(path, LIDAR, resume=True)
    assert load_grid(path).cells.any()
