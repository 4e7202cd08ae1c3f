"""What can be checked of Nav2, MoveIt and Gazebo where they are not installed."""

import importlib.util
import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import yaml
from nav2_msgs.action import NavigateToPose

from kcare.backends.moveit.srdf import srdf_of
from kcare.backends.nav2.parameters import parameters_of
from kcare.wiring.graph import MOVEIT, ROBOT_NODES, nodes_of, with_backend
from kcare.wiring.lockstep import LocalBus
from kcare_core.codes import Code, ConfigError
from kcare_core.config.setup import Settings, Setup
from kcare_core.ros.nav2 import from_result
from kcare_sim.gazebo import server
from kcare_sim.gazebo.mirror import Mirror
from kcare_sim.gazebo.sensors import add_sensors, bridge_config
from kcare_sim.gazebo.world import SdfWorld
from kcare_sim.scene.build import build_scene
from kcare_skills.motion.moveit_client import corners
from support.lockstep import KAAIR

CONFIG = Path(__file__).parents[2] / "config"


def test_the_shipped_files_are_what_the_robot_file_gives():
    """`make docs` writes them."""
    assert (CONFIG / "moveit/kaair.srdf").read_text().strip() == srdf_of(KAAIR)
    assert yaml.safe_load((CONFIG / "gz_bridge.yaml").read_text()) == bridge_config(KAAIR)


def test_moveit_checks_the_hand_against_the_base_and_not_against_the_wrist():
    pairs = ElementTree.fromstring(srdf_of(KAAIR)).iter("disable_collisions")
    unchecked = {frozenset((pair.get("link1"), pair.get("link2"))) for pair in pairs}
    assert {"link6", "gripper"} in unchecked
    assert not unchecked & {frozenset((link, "base_link")) for link in ("gripper", "link2")}


def test_nav2_gets_the_robot_s_own_values():
    setup = Setup(Settings(robot="kaair_real", cmd_vel_stamped=True))
    filled = parameters_of(CONFIG / "nav2.yaml", setup, lambda name: f"/r1/{name}")
    assert "$" not in json.dumps(filled)
    local = filled["/**/local_costmap/local_costmap"]["ros__parameters"]
    assert (local["global_frame"], local["robot_radius"]) == ("slamware_map", 0.36)
    assert local["lidar"]["scan"]["topic"] == "/r1/scan"
    assert filled["/**"]["ros__parameters"]["enable_stamped_cmd_vel"] is True


@pytest.mark.parametrize(
    ("number", "code"),
    [
        (0, Code.OK),
        (102, Code.LOST),
        (105, Code.BLOCKED),
        (207, Code.TIMEOUT),
        (208, Code.UNREACHABLE),
        (714, Code.BLOCKED),
    ],
)
def test_nav2_s_numbers_become_codes(number, code):
    outcome = from_result(NavigateToPose.Result(error_code=number))
    assert (outcome.code, str(number) in outcome.message) == (code, bool(number))


def test_a_back_end_that_is_missing_is_an_error_and_no_substitute(monkeypatch, tmp_path):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    monkeypatch.setitem(sys.modules, "moveit", None)
    setup = Setup(Settings(navigation="Nav2", arm_planner="MoveIt"))
    navigator = next(node for node in ROBOT_NODES if node.name == "navigator")
    for node, package in ((navigator, "nav2_simple_commander"), (MOVEIT, "moveit_")):
        with pytest.raises(ConfigError, match=f"needs the ROS packages? {package}"):
            with_backend(node, setup.settings).load()(LocalBus(), setup)
    monkeypatch.setattr(server, "BUNDLED", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ConfigError, match="gazebo is not installed"):
        server.find_gazebo()


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ({"nav2_namespace": "mine"}, "needs navigation:=nav2 or localization:=amcl"),
        ({"localization": "slam_toolbox"}, "needs mode:=tour"),
        ({"localization": "slam_toolbox", "mode": "tour", "robot": "kaair_real"}, "needs odometry"),
        ({"localization": "amcl", "navigation": "nav2", "robot": "kaair_real"}, "needs odometry"),
        ({"simulated": True, "simulator": "gazebo"}, "needs use_sim_time"),
    ],
)
def test_back_ends_that_do_not_go_together_are_refused(given, told):
    with pytest.raises(ConfigError, match=told):
        nodes_of(Setup(Settings(**given)))


def test_only_the_corners_of_an_outside_path_are_kept():
    turns = np.array([(0, 0), (1, 0), (1, 2), (1, 1)], float)
    dense = np.vstack([np.linspace(turns[i], turns[i + 1], 9) for i in range(3)])
    np.testing.assert_allclose(corners([*dense]), turns)


def test_gazebo_refuses_a_mesh_by_name():
    setup = Setup(Settings())
    with pytest.raises(ConfigError, match=r"things\.cup\.mesh: Gazebo takes only plain shapes"):
        Mirror(build_scene(setup), setup)


def test_gazebo_s_world_has_the_scene_s_mass_shapes_and_sensors():
    setup = Setup(Settings(simulator="gazebo"))
    mirror = Mirror(build_scene(setup), setup)
    model, world = mirror.model, SdfWorld(mirror.model, mirror.servos, set())
    add_sensors(world, model, KAAIR)
    base = model.body(KAAIR.base.frame).id
    masses = [float(mass.text) for mass in world.models[base].iter("mass")]
    assert sum(masses) == pytest.approx(model.body_subtreemass[base])
    solid = (model.geom_contype > 0) & (model.body_mocapid[model.geom_bodyid] < 0)
    assert len(world.root.findall(".//link/collision")) == solid.sum()
    topics = [f"/{topic.text}" for topic in world.models[base].findall("link/sensor/topic")]
    assert all(each["gz_topic_name"].startswith((*topics,)) for each in bridge_config(KAAIR))
