"""Telling a thing by its colours, where it stands on no surface."""

import numpy as np
import pytest

from kcare_core.comms.signals import CameraInfo
from kcare_core.geometry import Box, Pose2D, transform
from support.lockstep import HOME
from vision_bridge.hobs import lit_rings
from vision_bridge.regions import thing_within
from vision_bridge.shapes import palette
from vision_bridge.shapes.points import PointImage

GREY, YELLOW = (170, 170, 175), (215, 165, 30)


@pytest.mark.parametrize("there", ["lying", "standing", ""])
def test_a_can_is_seen_in_a_bin_that_is_as_grey_as_its_lid(there):
    color, depth = np.full((120, 160, 3), GREY, np.uint8), np.full((120, 160), 0.5, np.float32)
    if there == "lying":
        color[45:75, 55:105], depth[45:75, 55:105] = YELLOW, 0.48
    if there == "standing":
        depth[40:80, 60:100] = 0.39
    down = transform((0, 0, 0.55), np.diag([1.0, -1, -1]))
    image = PointImage(color, depth, CameraInfo(0, "", 160, 120, 250, 250, 79.5, 59.5), down, 160)
    looks = {"can": (palette.shades([YELLOW, GREY]), 0.13)}
    assert len(thing_within(image, Box(Pose2D(), 0.3, 0.3, 0, 0.4), looks)) == bool(there)


@pytest.mark.parametrize(
    ("patch", "ground", "raised", "count"),
    [
        ((255, 60, 16), (20, 20, 20), 0.0, 1),
        ((150, 40, 20), (12, 12, 14), 0.0, 1),
        ((255, 60, 16), GREY, 0.0, 0),
        ((255, 60, 16), (20, 20, 20), 0.03, 0),
        (YELLOW, (20, 20, 20), 0.0, 0),
    ],
    ids=["a ring", "a dim ring", "a red mat", "a red box", "a yellow mat"],
)
def test_only_a_flat_glow_on_dark_glass_is_a_lit_ring(patch, ground, raised, count):
    color, depth = np.full((120, 160, 3), ground, np.uint8), np.full((120, 160), 0.5, np.float32)
    color[20:100, 40:120], depth[20:100, 40:120] = patch, 0.5 - raised
    counter = HOME.box("counter")
    down = transform((*counter.pose[:2], counter.top + 0.5), np.diag([1.0, -1, -1]))
    image = PointImage(color, depth, CameraInfo(0, "", 160, 120, 250, 250, 79.5, 59.5), down, 160)
    sizes = [ring.size[:2] for ring in lit_rings(image, HOME)]
    assert sizes == [pytest.approx((0.36, 0.36), abs=0.01)] * count
