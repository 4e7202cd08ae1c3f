"""What a tour's occupancy map explains."""

import numpy as np

from kcare_core.config.setup import Settings, Setup
from kcare_core.config.voxels import LAYERS, Voxels, save_voxels
from kcare_core.geometry import Pose2D
from safety_monitor.geometry.static_map import StaticMap
from support.lockstep import HOME, changed


def test_it_explains_nobody_at_a_seat_or_on_a_bed(tmp_path):
    everything = Voxels(np.ones((200, 200, LAYERS), bool), np.zeros((200, 200), bool), Pose2D())
    save_voxels(everything, file := tmp_path / "occupancy.npz")
    static_map = StaticMap(Setup(Settings(site=changed(HOME, tmp_path, occupancy=str(file)))))
    spots = Pose2D(2.0, 2.6), HOME.seat("user"), HOME.box("bed").pose
    assert static_map.explains(np.array([(x, y, 1.1) for x, y, _ in spots])).tolist() == [1, 0, 0]
