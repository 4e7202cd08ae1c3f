"""What the simulated cameras show of a textured world, and their faults."""

import copy
import sys
from functools import cache

import mujoco
import numpy as np
import pytest
import trimesh
import yaml
from PIL import Image

from kcare_core.config.setup import Settings, Setup
from kcare_sim.hardware.camera_noise import EXPOSURES, CameraNoise
from kcare_sim.hardware.faults import Faults
from kcare_sim.hardware.rendering import Renderer
from kcare_sim.scene.build import build_scene
from kcare_sim.scene.parts import body_name

SIDE_M, AWAY_M = 0.1, 0.5


@pytest.fixture(scope="module")
def facing_cube(tmp_path_factory):
    """Gives a scene whose head camera faces a cube with a red and blue texture."""
    folder, cube = tmp_path_factory.mktemp("cube"), trimesh.creation.box([SIDE_M] * 3)
    lines = [f"v {x} {y} {z}\nvt {x / SIDE_M + 0.5} 0.5" for x, y, z in cube.vertices]
    lines += ["f " + " ".join(f"{i}/{i}" for i in face) for face in cube.faces + 1]
    (folder / "model.obj").write_text("\n".join(lines))
    stripes = np.repeat([[(255, 0, 0), (0, 0, 255)]], 32, axis=1).repeat(64, axis=0)
    Image.fromarray(stripes.astype(np.uint8)).save(folder / "texture.png")

    @cache
    def staged(shiny=False):
        world = {"things": {"cube": {"mesh": ".", "shiny": shiny}}, "textures": {"floor": "wood"}}
        (file := folder / "world.yaml").write_text(yaml.safe_dump(world))
        scene = build_scene(Setup(Settings(site="workbench", sim_truth=str(file))))
        camera = scene.setup.robot.cameras.head
        eye = scene.data.body(camera.frame)
        start = scene.model.jnt_qposadr[scene.model.body(body_name("cube")).jntadr[0]]
        ahead = eye.xpos + AWAY_M * eye.xmat.reshape(3, 3)[:, 2]
        scene.data.qpos[start : start + 7] = (*ahead, *eye.xquat)
        mujoco.mj_forward(scene.model, scene.data)
        return scene, camera

    return staged


def noise_of(scene, camera):
    return CameraNoise(scene, camera, np.random.default_rng(0), Faults())


def plain(camera, brightness, depth=1.0):
    size = (camera.height, camera.width)
    return np.full(size, depth, np.float32), np.full((*size, 3), brightness, np.uint8)


def middle(image):
    row, column = np.array(image.shape[:2]) // 2
    return image[row - 12 : row + 12, column - 12 : column + 12]


def test_a_texture_shows_with_no_opengl(facing_cube, monkeypatch, caplog):
    monkeypatch.delattr(mujoco, "egl", raising=False)
    monkeypatch.setitem(sys.modules, "mujoco.egl", None)
    scene, camera = facing_cube()
    color, depth = Renderer(scene, camera).render(copy.copy(scene.data))
    assert "there is no OpenGL" in caplog.text
    assert middle(depth) == pytest.approx(AWAY_M - SIDE_M / 2, abs=0.002)
    assert middle(color)[12, [0, -1]].argmax(axis=1).tolist() == [0, 2]


def test_depth_has_holes_on_what_is_dark(facing_cube):
    scene, camera = facing_cube()
    noise = noise_of(scene, camera)
    dark, light = (np.isnan(noise.depth(*plain(camera, b), scene.data)).mean() for b in (10, 120))
    assert light < 0.02 < 0.4 < dark < 0.7


def test_depth_has_holes_on_what_is_shiny(facing_cube):
    def lost(shiny):
        scene, camera = facing_cube(shiny)
        depth, color = plain(camera, 120)
        middle(depth)[:] = AWAY_M - 0.4 * SIDE_M
        holes = np.isnan(noise_of(scene, camera).depth(depth, color, scene.data))
        assert holes.mean() < 0.02
        return middle(holes).mean()

    assert lost(False) < 0.03 < 0.15 < lost(True)


def test_pixels_fly_only_at_an_edge(facing_cube):
    scene, camera = facing_cube()
    depth, color = plain(camera, 120)
    depth[:, : (edge := camera.width // 2)] = 0.6
    measured = noise_of(scene, camera).depth(depth, color, scene.data)
    rows, columns = np.nonzero((measured > 0.65) & (measured < 0.95))
    assert len(rows) > camera.height / 5
    assert set(columns) == {edge - 1, edge}


@pytest.mark.parametrize(("brightness", "gain"), [(60, EXPOSURES[1]), (230, EXPOSURES[0])])
def test_the_exposure_adapts_over_several_frames(facing_cube, brightness, gain):
    scene, camera = facing_cube()
    noise, (_, color) = noise_of(scene, camera), plain(camera, brightness)
    gains = [noise.color(color).mean() / brightness for _ in range(20)]
    assert abs(gains[0] - gain) > 0.07
    assert np.mean(gains[10:]) == pytest.approx(gain, abs=0.03)
