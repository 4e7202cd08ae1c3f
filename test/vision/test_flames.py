"""Finding what may be flames, in a drawn image of a pan before a wall."""

import numpy as np
import pytest

from kcare_core.comms.signals import CameraInfo
from vision_bridge.flames import fiery_patches
from vision_bridge.shapes.points import PointImage

PAN_M, WALL_M = 1.0, 2.0


@pytest.mark.parametrize("read", [PAN_M, WALL_M, np.nan])
def test_flames_are_located_at_their_pan_whatever_depth_they_give(read):
    color, depth = np.full((240, 320, 3), 120, np.uint8), np.full((240, 320), WALL_M)
    color[80:110, 150:180], color[110:140, 150:180] = (250, 100, 20), (250, 220, 40)
    depth[80:140, 150:180], depth[140:160, 140:190] = read, PAN_M
    lens = CameraInfo(0, "", 320, 240, 210.0, 210.0, 159.5, 119.5)
    [(foot, _)] = fiery_patches(PointImage(color, depth, lens, np.eye(4), 320))
    assert foot[2] == pytest.approx(PAN_M, abs=0.02)
