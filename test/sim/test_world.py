"""The world file: its meshes and textures, where its things stand, and what is wrong with it."""

import math

import mujoco
import numpy as np
import pytest
import trimesh
import yaml
from PIL import Image

from kcare_core.codes import ConfigError
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import load_site
from kcare_core.geometry import apply
from kcare_sim.scene.build import build_scene
from kcare_sim.scene.parts import body_name
from kcare_sim.world import decomposition, scans

MAP = str(load_site("workbench").map_path)
TABLE = {"pose": [1.9, 2.4, -1.5708], "size": [0.8, 1.2, 0.74], "style": "table"}
SIZE = (0.05, 0.06, 0.1)
BLOCK = {"appearance": {"color": "red", "shape": "box", "size": [0.04, 0.04, 0.04]}}
PLATE = {"appearance": {"color": "white", "shape": "cylinder", "size": [0.24, 0.24, 0.022]}}


def obj(size=SIZE, uv="vt 0 0\nvt 1 0\nvt 0 1\n"):
    box = trimesh.creation.box()
    vertices = "".join(f"v {x} {y} {z}\n" for x, y, z in box.vertices * size)
    return vertices + uv + "".join(f"f {a}/1 {b}/2 {c}/3\n" for a, b, c in box.faces + 1)


@pytest.fixture
def build(tmp_path):
    (tmp_path / "box.obj").write_text(obj())
    Image.new("RGB", (8, 8), "blue").save(tmp_path / "skin.png")

    def scene(world, seed=0, **sections):
        site = {"version": 1, "map": MAP, "places": {"table": TABLE}} | sections
        (site_file := tmp_path / "site.yaml").write_text(yaml.safe_dump(site))
        (world_file := tmp_path / "world.yaml").write_text(yaml.safe_dump(world, sort_keys=False))
        files = {"site": str(site_file), "sim_truth": str(world_file)}
        return build_scene(Setup(Settings(**files, seed=seed)))

    return scene


def one(**thing):
    return {"things": {"box": thing}}


def on_table(scene):
    """Each thing's middle in the frame of the table, (n, 3)."""
    middles = [scene.data.body(body_name(name)).xpos for name in scene.things]
    return apply(scene.boxes["table"].pose.inverse().matrix(), middles)


def drift(scene):
    before = on_table(scene)
    mujoco.mj_step(scene.model, scene.data, 150)
    return np.abs(on_table(scene) - before).max()


def test_a_mesh_keeps_its_size_mass_and_texture(build):
    scene = build(one(mesh="box.obj", texture="skin.png", mass=0.4))
    assert scene.things["box"].size == pytest.approx(SIZE, abs=1e-3)
    assert scene.model.body(body_name("box")).mass == pytest.approx(0.4)
    assert scene.things["box"].mesh.texture[0, 0].tolist() == [0, 0, 255]


def test_a_lying_thing_rests_on_its_broader_side(build):
    scene = build(one(mesh="box.obj", lying=True))
    assert on_table(scene)[0, 2] == pytest.approx(0.74 + SIZE[0] / 2, abs=1e-3)


def test_a_position_is_in_the_frame_of_its_place(build):
    scene = build(one(**BLOCK, position=[-0.3, 0.5]))
    assert on_table(scene)[0, :2] == pytest.approx((-0.3, 0.5))


def test_things_can_be_anywhere_on_a_surface(build):
    spots = on_table(build({"things": {f"block {n}": BLOCK | {"within": 1} for n in range(30)}}))
    assert np.histogram2d(*spots[:, :2].T, 2, [(-0.4, 0.4), (-0.6, 0.6)])[0].min() > 0


def test_things_that_touch_stand_still_against_each_other(build):
    scene = build({"things": {"plate": PLATE, "other": PLATE | {"touches": "plate"}}})
    assert math.dist(*on_table(scene)) == pytest.approx(0.24, abs=0.003)
    assert drift(scene) < 0.002


@pytest.mark.parametrize("seed", range(3))
def test_no_plate_falls_from_a_table_that_a_chair_is_pushed_into(build, seed):
    chair = {"pose": [1.9, 2.0, 1.5708], "size": [0.6, 0.6, 0.9]}
    objects = {f"plate {n}": PLATE for n in range(3)}
    assert drift(build({}, seed, furniture={"chair": chair}, objects=objects)) < 0.002


def test_a_thing_that_is_too_tall_for_its_shelf_is_named(build):
    board = {"board": {"pose": TABLE["pose"], "size": [0.8, 1.2, 0.02], "elevation": 0.8}}
    assert build(one(**BLOCK), furniture=board).things
    with pytest.raises(ConfigError, match=r"things\.box: no room"):
        build(one(mesh="box.obj"), furniture=board)


@pytest.mark.parametrize(
    ("piece", "reason"),
    [
        ({"kind": "switch", "size": [0.01, 0.086, 0.086]}, "a switch 0.04 m deep"),
        ({"style": "table", "size": [0.4, 0.4, 0.02]}, "too small"),
        ({"kind": "drawer", "size": [0.4, 0.04, 0.5]}, "too small"),
    ],
)
def test_a_place_that_is_too_small_to_build_is_named(build, piece, reason):
    with pytest.raises(ConfigError, match=rf"places\.small\.size: .*{reason}"):
        build({}, places={"small": TABLE | piece})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "no such file; bundled meshes: .*mug"),
        ("", "not a usable mesh"),
        (obj() + "f 1/1 2/2 99/3\n", "not a mesh"),
        (obj((0.05, 0.06, math.nan)), "not a usable mesh"),
        (obj((50, 60, 100)), "it is 100 m long"),
        (obj((0.05, 0.06, 0)), "it is flat"),
        (obj(uv="vt nan 0\nvt 1 0\nvt 0 1\n"), "it has no usable texture coordinates"),
    ],
    ids=["missing", "empty", "index", "nan", "millimetres", "flat", "uv"],
)
def test_a_bad_mesh_is_named_and_the_next_try_works(build, tmp_path, content, reason):
    file, world = tmp_path / "scan.obj", one(mesh="scan.obj", texture="skin.png")
    if content is not None:
        file.write_text(content)
    with pytest.raises(ConfigError, match=rf"world\.yaml: things\.box: {file}: {reason}"):
        build(world)
    file.write_text(obj())
    assert "box" in build(world).things


@pytest.mark.parametrize("name", ["box.obj", "skin.png"])
def test_a_huge_file_is_refused_unread(build, tmp_path, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(scans.MAX_MESH_BYTES + 1)
    with pytest.raises(ConfigError, match=f"{name}: larger than the limit"):
        build(one(mesh="box.obj", texture="skin.png"))


@pytest.mark.parametrize(
    "world", [one(mesh="box.obj", texture="skin.png"), {"textures": {"floor": "skin.png"}}]
)
@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.unlink(), "no such file"),
        (lambda file: file.write_bytes(file.read_bytes()[:45]), "not a usable image"),
        (lambda file: Image.new("1", (9500, 9500)).save(file), "not a usable image: it has more"),
    ],
    ids=["missing", "cut", "huge"],
)
def test_a_bad_texture_is_named(build, tmp_path, world, spoil, reason):
    spoil(tmp_path / "skin.png")
    with pytest.raises(ConfigError, match=rf"world\.yaml: .*skin\.png: {reason}"):
        build(world)


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        ({"version": 2}, "version"),
        ({"site": "nowhere.yaml"}, "site: nowhere.yaml: no such file"),
        ({"start": [99, 99, 0]}, "start: it is off the map"),
        ({"textures": {"sofa": "wood"}}, "textures.sofa: unknown"),
        ({"things": {"wall/0": BLOCK}}, "things.wall/0: a part of the scene has this name"),
        (one(mesh="x" * 300), "things.box.mesh: too long"),
        (one(mesh="~nobody-here/box.obj"), "things.box.mesh: there is no home folder"),
        (one(mesh="mug", texture="skin.png"), "things.box: only a mesh from a file"),
        (one(**BLOCK, at="sofa"), "things.box.at: unknown place"),
        (one(**BLOCK, position=[0.5, 0]), "things.box: no room .* at that position"),
        (one(appearance=BLOCK["appearance"] | {"size": [40] * 3}), "things.box: .* in metres"),
    ],
)
def test_a_bad_field_is_named(build, world, reason):
    with pytest.raises(ConfigError, match=rf"world\.yaml: {reason}"):
        build(world)


def test_a_true_site_with_no_geometry_is_named(build, tmp_path):
    (tmp_path / "bare.yaml").write_text(f"version: 1\nmap: {MAP}\nplaces: {{table: }}")
    with pytest.raises(ConfigError, match=r"bare\.yaml: .*places\.table\.pose"):
        build({"site": "bare.yaml"})


def test_convex_parts_are_made_anew_if_their_cache_is_cut_off(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    cubes = [trimesh.creation.box([0.02] * 3).apply_translation((x, 0, 0)) for x in (0, 0.06)]
    mesh = trimesh.util.concatenate(cubes)
    arrays = np.asarray(mesh.vertices), np.asarray(mesh.faces)
    decomposition.convex_parts(*arrays)
    [kept] = tmp_path.rglob("*.npz")
    kept.write_bytes(kept.read_bytes()[:100])
    assert max(np.ptp(part[:, 0]) for part in decomposition.convex_parts(*arrays)) < 0.03


@pytest.mark.parametrize("seed", range(4))
def test_the_seed_puts_nothing_on_the_position_of_a_later_thing(build, seed):
    things = {f"block {n}": BLOCK | {"at": "table"} for n in range(8)}
    things["plate"] = PLATE | {"at": "table", "position": [0.22, 0.0]}
    assert "plate" in build({"version": 1, "things": things}, seed).things
