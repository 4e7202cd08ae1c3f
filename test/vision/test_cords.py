"""Cords on the floor, in drawn images of plain, boarded and tiled floors."""

import math

import cv2
import numpy as np
import pytest

from kcare_core.comms.signals import CameraInfo
from support.lockstep import HOME
from vision_bridge.cord_map import KEPT_S, CordMap
from vision_bridge.cords import find_cords
from vision_bridge.shapes.points import PointImage

WIDTH, HEIGHT, FOCAL, FINE, EYE_M = 320, 240, 210.0, 3, 1.3
GREEN, BLACK, WHITE = (32, 176, 96), (25, 25, 25), (240, 240, 240)
ACROSS = np.linspace(-1.2, 1.2, 200)
SLACK = np.column_stack([1.2 + 0.15 * np.sin(3 * ACROSS), ACROSS])
TAUT = np.column_stack([1.2 + 0.2 * ACROSS, ACROSS])
SEAMS = {"plain": (), "boards": (0.12,), "tiles": (0.2, 0.2)}


def floor(kind, turn=0.0, cord=None, color=GREEN, pitch=0.8):
    """Return an image of a floor whose seams are turned by `turn`, with a 6 mm cord on it."""
    ahead, right, pose = np.array([math.cos(pitch), 0, -math.sin(pitch)]), (0, -1, 0), np.eye(4)
    pose[:3] = np.column_stack([right, np.cross(ahead, right), ahead, (0, 0, EYE_M)])
    rows, columns = (np.indices((FINE * HEIGHT, FINE * WIDTH)) + 0.5) / FINE
    rays = np.dstack([columns - WIDTH / 2, rows - HEIGHT / 2, np.full(rows.shape, FOCAL)]) / FOCAL
    rays = rays @ pose[:3, :3].T
    depth = -EYE_M / rays[..., 2]
    turned = (rays[..., 0] + 1j * rays[..., 1]) * depth * np.exp(1j * turn)
    picture = np.full((*depth.shape, 3), (170, 140, 105), np.uint8)
    for along, apart in zip((turned.real, turned.imag), SEAMS[kind], strict=False):
        picture[along % apart < 0.006] = 95, 80, 60
    if cord is not None:
        local = (np.insert(cord, 2, 0, axis=1) - pose[:3, 3]) @ pose[:3, :3]
        pixels = FINE * (local[:, :2] / local[:, 2:] * FOCAL + (WIDTH / 2, HEIGHT / 2))
        cv2.polylines(picture, [pixels.astype(np.int32)], False, color, 2)
    picture = cv2.resize(picture, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    picture = (picture + np.random.default_rng(0).normal(0, 3, picture.shape)).astype(np.uint8)
    lens = CameraInfo(0, "", WIDTH, HEIGHT, FOCAL, FOCAL, (WIDTH - 1) / 2, (HEIGHT - 1) / 2)
    return PointImage(picture, depth[1::FINE, 1::FINE], lens, pose, WIDTH)


def show(known, image, stamp):
    known.update(image, find_cords(image), stamp)


def gaps(these, those):
    return np.linalg.norm(these[:, None] - those, axis=2).min(axis=1, initial=np.inf)


@pytest.mark.parametrize("kind", SEAMS)
@pytest.mark.parametrize(
    ("cord", "color"), [(SLACK, GREEN), (TAUT, GREEN), (SLACK, BLACK), (SLACK, WHITE)]
)
def test_a_cord_across_the_way_is_found_where_it_lies(kind, cord, color):
    found = find_cords(floor(kind, 0.6, cord, color)).cords
    assert gaps(cord[abs(cord[:, 1]) < 0.4], found).max() < 0.1
    assert np.median(gaps(found, cord)) < 0.015


@pytest.mark.parametrize("kind", ["boards", "tiles"])
def test_the_seams_of_a_floor_are_no_cords(kind):
    for turn, pitch in np.random.default_rng(1).uniform((0, 0.6), (math.pi, 1.1), (6, 2)):
        assert not len(find_cords(floor(kind, turn, pitch=pitch)).cords)


def test_a_thin_thing_above_the_floor_is_no_cord():
    image = floor("plain", cord=SLACK, color=BLACK)
    depth = np.where(image.full_color[..., 0] < 130, 0.7, 1.0) * image.depth
    lens = CameraInfo(0, "", WIDTH, HEIGHT, FOCAL, FOCAL, (WIDTH - 1) / 2, (HEIGHT - 1) / 2)
    assert not len(find_cords(PointImage(image.full_color, depth, lens, image.pose, WIDTH)).cords)


def test_a_cord_is_kept_out_of_sight_and_dropped_once_it_is_seen_to_be_gone():
    known, bare = CordMap(HOME), floor("plain", pitch=1.05)
    show(known, floor("plain", cord=SLACK / 2), 0.0)
    count = len(known.points)
    show(known, floor("plain", pitch=0.55), 1.0)
    assert len(known.points) > count / 2 > 10
    show(known, bare, 2.0)
    assert not len(known.points)


def test_a_cord_that_is_not_seen_again_is_forgotten():
    known, elsewhere = CordMap(HOME), floor("plain", pitch=0.55)
    show(known, floor("plain", cord=SLACK / 2), 0.0)
    show(known, elsewhere, KEPT_S - 1)
    assert len(known.points)
    show(known, elsewhere, KEPT_S + 1)
    assert not len(known.points)


def test_a_line_in_a_pattern_of_the_site_is_no_cord():
    rug = {"floor_patterns": {"rug": ((0, 0), (3, 0), (3, 3), (0, 3))}}
    known = CordMap(HOME.model_copy(update=rug))
    show(known, floor("plain", cord=SLACK), 0.0)
    assert -0.05 < known.points[:, 1].max() <= 0
