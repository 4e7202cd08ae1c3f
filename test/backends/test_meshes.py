"""A robot as others describe theirs: packages, meshes, fixed wheels and missing frames."""

from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

from kcare_core.codes import ConfigError
from kcare_core.config.robot import load_robot
from kcare_core.model.meshes import cover
from kcare_core.model.shapes import signed_distance
from kcare_core.model.urdf import robot_spec
from support.lockstep import KAAIR, changed, simulate

FORMATS = ("stl", "dae", "obj", "STL")


@pytest.fixture
def theirs(tmp_path):
    """kaair with each box and cylinder as a mesh in millimetres, in a package beside the URDF's."""
    for name in ("robot_description", "메시"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "package.xml").write_text("<package/>")
    tree = ElementTree.fromstring(KAAIR.description)
    for index, geometry in enumerate(tree.findall("link/collision/geometry")):
        shape = geometry[0]
        if shape.tag != "sphere":
            size = {key: 1000 * np.array(text.split(), float) for key, text in shape.items()}
            mesh = (
                trimesh.creation.box(size["size"])
                if shape.tag == "box"
                else trimesh.creation.cylinder(size["radius"][0], size["length"][0])
            )
            file = f"메시/{index}.{FORMATS[index % len(FORMATS)]}"
            mesh.export(tmp_path / file)
            shape.tag, shape.attrib = (
                "mesh",
                {"filename": f"package://{file}", "scale": "0.001 " * 3},
            )
    kinds = {"left_wheel_joint": "fixed", "right_wheel_joint": "fixed", "joint7": "continuous"}
    for name, kind in kinds.items():
        tree.find(f"joint[@name='{name}']").set("type", kind)
    for tag, name in (("link", "tool_centre"), ("joint", "tool_centre_joint")):
        tree.remove(tree.find(f"{tag}[@name='{name}']"))
    ElementTree.ElementTree(tree).write(tmp_path / "robot_description/body.urdf", "utf-8")
    (tmp_path / "robot_description/robot.xacro").write_text(
        '<robot name="theirs" xmlns:xacro="http://www.ros.org/wiki/xacro">'
        '<xacro:include filename="$(find robot_description)/body.urdf"/></robot>'
    )
    frames = {"tool_centre": {"parent": "gripper", "xyz": [0, 0, 0.2045]}}
    return changed(KAAIR, tmp_path, urdf="robot_description/robot.xacro", frames=frames)


@pytest.mark.slow
def test_it_picks_the_cup(theirs):
    async def main(rig):
        (await rig.ask("pick up the cup")).check()
        assert (("holding", "cup") in rig.judge.atoms(), rig.judge.harm) == (True, ())

    simulate(main, robot=theirs)


@pytest.mark.parametrize(
    ("file", "content", "told"),
    [
        ("메시/package.xml", None, "the package '메시' was not found"),
        ("메시/0.stl", None, "0.stl: no such file"),
        ("메시/0.stl", "version https://git-lfs", "0.stl: empty"),
    ],
)
def test_what_is_missing_is_named(theirs, tmp_path, file, content, told):
    (tmp_path / file).write_text(content) if content else (tmp_path / file).unlink()
    with pytest.raises(ConfigError, match=told):
        robot_spec(load_robot(theirs))


def test_a_mesh_that_lacks_its_scale_is_refused(tmp_path):
    trimesh.creation.box((400, 400, 300)).export(tmp_path / "base.stl")
    with pytest.raises(ValueError, match="is its scale missing"):
        cover(tmp_path / "base.stl", (1, 1, 1))


def test_poses_that_touch_the_robot_are_not_taken_for_its_design(tmp_path):
    against = [0.22, 3.1, 0, 0, 0, 0, 0, 0]
    robot = load_robot(
        changed(KAAIR, tmp_path, arm__poses={"stow": against, "carry_side": against})
    )
    with pytest.raises(ConfigError, match=r"arm\.poses: each brings"):
        robot_spec(robot)


@settings(max_examples=6)
@given(st.integers(0, 10_000))
def test_the_pieces_hold_the_whole_surface(tmp_path, seed):
    rng, move = np.random.default_rng(seed), trimesh.transformations.translation_matrix
    parts = [
        trimesh.creation.box(rng.uniform(0.02, 0.3, 3), move(rng.uniform(0, 0.3, 3)))
        for _ in range(2)
    ]
    mesh = trimesh.util.concatenate([*parts, trimesh.creation.cylinder(0.04, 0.3)])
    mesh.export(tmp_path / "part.stl")
    points, gaps = trimesh.sample.sample_surface(mesh, 2000, seed=seed)[0], []
    for centre, size, axis in (pieces := cover(tmp_path / "part.stl", (1, 1, 1))):
        order = np.roll(np.arange(3), 0 if axis is None else 2 - axis)
        shape = "box" if axis is None else "cylinder"
        gaps.append(signed_distance(shape, np.take(size, order) / 2, (points - centre)[:, order]))
    assert np.min(gaps, axis=0).max() < 1e-6
    assert sum(piece.volume for piece in pieces) <= mesh.extents.prod() + 1e-9
