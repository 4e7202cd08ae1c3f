"""Site, robot and map files: as users save them, and as they get them wrong."""

import unicodedata
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from kcare_core.codes import ConfigError
from kcare_core.config.files import MAX_FILE_BYTES
from kcare_core.config.grid import FREE, OCCUPIED, UNKNOWN, Grid, load_grid, save_grid
from kcare_core.config.robot import load_robot
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import load_site
from kcare_core.geometry import Pose2D
from support.lockstep import HOME, KAAIR, changed

SMALL = """version: 1
places:
  table: {room: living room, aliases: [dining table]}
  drawer: {kind: drawer}
  식탁: {}
objects:
  cup: {at: table, aliases: [mug]}
  약통: {at: 식탁}
people:
  user: {}
"""


def site_from(tmp_path, content):
    path = tmp_path / "site.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_site(str(path))


@pytest.mark.parametrize(
    "saved",
    [
        SMALL.replace("\n", "\r\n"),
        SMALL.encode("utf-8-sig"),
        SMALL.encode("utf-16"),
        unicodedata.normalize("NFD", SMALL),
        SMALL.replace("places", "Places").replace("kind: drawer", "KIND: Drawer"),
        SMALL.replace("at: table", "at:   Table ").replace("dining table", "dining   table"),
        SMALL.replace("user: {}", "user:"),
    ],
    ids=["crlf", "bom", "utf-16", "nfd", "case", "spacing", "empty entry"],
)
def test_a_site_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert site_from(tmp_path, saved).model_dump() == site_from(tmp_path, SMALL).model_dump()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"objects__cup__colour": "red"}, ["objects.cup", "colour", "aliases"]),
        ({"objects__cup__at": "desk"}, ["objects.cup.at", "desk", "table, tray"]),
        ({"places__table__kind": "box"}, ["places.table.kind", "surface"]),
        ({"places__tray__rests_on": "tray"}, ["places.tray.rests_on", "table"]),
        ({"places__table__size": [1, -1, 1]}, ["places.table.size"]),
        ({"places__table__pose": [float("nan"), 0, 0]}, ["places.table.pose"]),
        ({"places__table__pose": None}, ["places.table.pose", "missing"]),
        ({"objects__Table": {}}, ["objects.Table", "places"]),
        ({"objects__a@b": {}}, ["a@b"]),
        ({"version": 2}, ["version", "1"]),
        ({"map": "nowhere.yaml"}, ["map", "nowhere.yaml"]),
        ({"map": None}, ["map", "missing"]),
    ],
)
def test_a_wrong_site_names_the_file_the_field_and_the_choices(tmp_path, change, named):
    path = changed(HOME, tmp_path, **change)
    with pytest.raises(ConfigError) as error:
        Setup(Settings(site=path)).check()
    assert [word for word in (path, *named) if word not in str(error.value)] == []


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"head__pan": "neck"}, ["head", "neck", "head_joint1"]),
        ({"head__pan": "Head_Joint1"}, ["spells"]),
        ({"head__pan": "joint1"}, ["twice", "joint1"]),
        ({"arm__tool_frame": "hand"}, ["arm.tool_frame", "tool_centre"]),
        ({"arm__poses__stow": [0.2]}, ["arm.poses.stow", "got 1"]),
        ({"arm__poses__stow": [9] * 8}, ["arm.poses.stow", "lift_joint", "0.67"]),
        ({"dynamics__joint4": None}, ["dynamics", "joint4"]),
        ({"base__speed": 1}, ["base", "speed", "max_speed"]),
        ({"urdf": "none.urdf"}, ["urdf", "none.urdf"]),
    ],
)
def test_a_wrong_robot_names_the_file_the_field_and_the_choices(tmp_path, change, named):
    path = changed(KAAIR, tmp_path, **change)
    with pytest.raises(ConfigError) as error:
        load_robot(path)
    assert [word for word in (path, *named) if word not in str(error.value)] == []


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (SMALL + "  User: {}\n", "given twice"),
        ("version: 1\nplaces: " + "[" * 5000, "levels"),
        ("#" * (MAX_FILE_BYTES + 1), "limit"),
        (SMALL.encode("cp949"), "not valid YAML"),
        ("version: 1\nplaces: !!python/object/apply:os.getpid []", "not valid YAML"),
        ("", "version"),
    ],
    ids=["repeated", "deep", "large", "legacy encoding", "code", "empty"],
)
def test_a_file_beyond_the_limits_is_refused(tmp_path, content, reason):
    with pytest.raises(ConfigError, match=reason):
        site_from(tmp_path, content)


@given(
    st.integers(0, len(SMALL)), st.integers(0, 8), st.text("{}[]:,&*!'\"\n\t -#?|%a1", max_size=6)
)
def test_a_damaged_site_loads_or_gives_a_config_error(tmp_path, start, length, inserted):
    try:
        site = site_from(tmp_path, SMALL[:start] + inserted + SMALL[start + length :])
    except ConfigError as error:
        assert "site.yaml" in str(error)
    else:
        assert all(item.at in (None, *site.places) for item in site.objects.values())


def test_an_unknown_site_lists_the_bundled_ones():
    with pytest.raises(ConfigError, match=r"flat: no such file.*home"):
        load_site("flat")


def write_map(folder: Path, more=""):
    Image.fromarray(np.array([[0, 205], [254, 254]], np.uint8)).save(folder / "map.pgm")
    (folder / "map.yaml").write_text(f"image: map.pgm\nresolution: 0.5\norigin: [1, 2, 0]\n{more}")
    return folder / "map.yaml"


def test_a_nav2_map_has_its_first_row_at_the_top(tmp_path):
    grid = load_grid(write_map(tmp_path))
    assert grid.cells.tolist() == [[FREE, FREE], [OCCUPIED, UNKNOWN]]
    assert grid.to_points((1, 0)).tolist() == [1.25, 2.75]
    assert grid.to_cells((1.25, 2.75)).tolist() == [1, 0]


def test_a_negated_map_reads_black_as_free(tmp_path):
    assert load_grid(write_map(tmp_path, "negate: 1")).cells[1, 0] == FREE


GREYS = np.array([[0, 205], [254, 254]], np.uint8)


@pytest.mark.parametrize(
    ("file", "pixels", "more"),
    [
        ("map.pgm", GREYS, "mode: trinary\nfree_thresh: 0.25"),
        ("map.png", 255 - GREYS, "negate: true\nfree_thresh: 0.25"),
        ("map.png", np.dstack([GREYS] * 3), ""),
        ("map.pgm", GREYS.astype(np.uint16) * 257, ""),
        ("map.png", GREYS.astype(np.uint16) * 257, ""),
        ("map.png", np.uint8([[[0, 255], [255, 0]], [[255, 255], [255, 255]]]), "mode: Scale"),
        ("map.pgm", np.uint8([[100, 255], [0, 5]]), "mode: raw"),
    ],
    ids=["nav2", "negated", "colour", "16-bit pgm", "16-bit png", "transparent", "raw"],
)
def test_a_map_reads_the_same_however_it_was_saved(tmp_path, file, pixels, more):
    path = write_map(tmp_path, more)
    path.write_text(path.read_text().replace("map.pgm", file))
    Image.fromarray(pixels).save(tmp_path / file)
    assert load_grid(path).cells.tolist() == [[FREE, FREE], [OCCUPIED, UNKNOWN]]


@pytest.mark.parametrize(
    "more", ["map_name: flat\nsaved: 2027-01-02", "negate: 0\nmode: trinary\n..."]
)
def test_what_nav2_passes_over_in_a_map_file_is_passed_over(tmp_path, more):
    assert load_grid(write_map(tmp_path, more)).cells[1, 0] == OCCUPIED


def test_a_damaged_map_is_named_and_the_last_good_one_is_kept(tmp_path):
    path, rng = tmp_path / "집 [1].yaml", np.random.default_rng(0)
    cells = rng.choice(np.int8([FREE, OCCUPIED, UNKNOWN]), (4, 20, 30))
    for each in cells[:3]:
        save_grid(Grid(each, 0.05, Pose2D(-1.5, 2.0)), path)
    assert (load_grid(path).cells == cells[2]).all()
    assert (load_grid(path).origin, len([*tmp_path.glob("*.pgm")])) == ((-1.5, 2.0, 0.0), 2)
    image = tmp_path / yaml.safe_load(path.read_bytes())["image"]
    image.write_bytes(image.read_bytes()[:100])
    with pytest.raises(ConfigError, match=r"\.pgm.*the save before it is .*\.previous\.yaml"):
        load_grid(path)
    save_grid(Grid(cells[3], 0.05, Pose2D()), path)
    assert (load_grid(tmp_path / "집 [1].previous.yaml").cells == cells[1]).all()


def test_saving_a_map_deletes_no_image_that_a_user_has_kept(tmp_path):
    (dated := tmp_path / "flat.20270102.pgm").touch()
    for width in range(1, 6):
        save_grid(Grid(np.zeros((2, width), np.int8), 0.05, Pose2D()), tmp_path / "flat.yaml")
        if width == 1:
            (tmp_path / "good.yaml").write_bytes((tmp_path / "flat.yaml").read_bytes())
    assert (dated.exists(), load_grid(tmp_path / "good.yaml").cells.shape) == (True, (2, 1))
    assert len([*tmp_path.glob("*.pgm")]) == 4


def test_a_map_turns_about_its_origin(tmp_path):
    path = write_map(tmp_path)
    path.write_text(path.read_text().replace("[1, 2, 0]", "[1, 2, 1.5707963]"))
    assert load_grid(path).to_points((1, 0)) == pytest.approx([0.25, 2.25])


def test_a_map_without_its_image_names_both(tmp_path):
    path = write_map(tmp_path)
    (tmp_path / "map.pgm").unlink()
    with pytest.raises(ConfigError, match=r"map\.yaml: image.*map\.pgm"):
        load_grid(path)
