"""What can be checked of AMCL and slam_toolbox where they are not installed."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from kcare.backends.adapter.adapter import Adapter
from kcare.backends.adapter.amcl import SPREAD
from kcare.backends.nav2.groups import MANAGER, SERVERS, group_of, require_packages
from kcare.backends.nav2.parameters import parameters_of
from kcare.wiring.graph import ADAPTER, LOCALIZER, in_lockstep, nodes_of
from kcare.wiring.lockstep import LocalBus, run_lockstep
from kcare_core.codes import ConfigError
from kcare_core.comms import ports
from kcare_core.comms.bus import Component
from kcare_core.comms.signals import Frames, PoseGuess, Transform
from kcare_core.config.grid import save_grid
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.ros.standard import to_guess
from kcare_sim.simulator import Simulator
from support.lockstep import HOME, KAAIR, changed

ROOT = Path(__file__).parents[2]
AMCL = {"localization": "amcl"}
SLAM = {"localization": "slam_toolbox", "mode": "tour"}
GIVEN = replace(ports.INITIAL_POSE, name="nav2/initialpose")
ESTIMATED = ports.Topic("nav2/amcl_pose", PoseGuess, "latched")
ELSEWHERE = Pose2D(6, 4, 1)


@pytest.mark.parametrize(
    ("given", "started"),
    [
        ({}, None),
        (AMCL, ["amcl"]),
        (AMCL | {"navigation": "nav2"}, ["amcl", *SERVERS]),
        (AMCL | {"nav2_namespace": "mine"}, None),
        (AMCL | {"mode": "tour"}, None),
        ({"navigation": "nav2"}, [*SERVERS]),
        (SLAM, ["slam_toolbox"]),
    ],
)
def test_only_what_the_settings_ask_for_is_started(given, started):
    group = group_of(Setup(Settings(**given)))
    assert (group and [*group.nodes]) == started


@pytest.mark.parametrize(("given", "package"), [(AMCL, "nav2_amcl"), (SLAM, "slam_toolbox")])
def test_a_missing_package_is_named(given, package):
    group = group_of(Setup(Settings(**given)))
    with pytest.raises(ConfigError, match=rf"^localization: \w+ needs the ROS packages {package}$"):
        require_packages(group, [MANAGER.package])


@pytest.mark.parametrize(
    ("given", "variable"),
    [(AMCL, "KCARE_SLAM"), (SLAM, "KCARE_SLAM"), (AMCL | {"navigation": "nav2"}, "KCARE_NAV2")],
)
def test_rosdep_installs_all_that_is_started(given, variable):
    listed = ElementTree.parse(ROOT / "package.xml").iter("exec_depend")
    installed = [each.text for each in listed if variable in each.get("condition", "")]
    require_packages(group_of(Setup(Settings(**given))), installed)


def test_slam_toolbox_gets_the_robot_s_own_names(tmp_path):
    robot = changed(KAAIR, tmp_path, drivers={"odom_frame": "wheels"})
    setup = Setup(Settings(robot=robot, **SLAM))
    filled = parameters_of(ROOT / "config/slam_toolbox.yaml", setup, lambda name: f"/r1/{name}")
    assert "$" not in json.dumps(filled)
    values = filled["/**/slam_toolbox"]["ros__parameters"]
    assert (values["odom_frame"], values["scan_topic"]) == ("wheels", "/r1/scan")


@pytest.mark.parametrize("given", [AMCL, SLAM])
def test_the_adapter_gives_the_pose_in_place_of_the_localizer(given):
    names = {node.name for node in nodes_of(Setup(Settings(**given)))}
    assert names & {ADAPTER.name, LOCALIZER.name} == {ADAPTER.name}


@pytest.mark.parametrize("given", [AMCL, SLAM])
def test_lockstep_is_refused(given):
    with pytest.raises(ConfigError, match="cannot run in lockstep"):
        in_lockstep(Setup(Settings(**given)), [])


def test_slam_toolbox_can_map_a_home_that_has_been_toured(tmp_path):
    site = changed(HOME, tmp_path, occupancy="home-occupancy.npz")
    assert Setup(Settings(site=site, **SLAM)).is_touring


def beside(component, main, **settings):
    """Run `main(bus)` beside one component, which has settings that lockstep would refuse."""

    def build(bus, _) -> Component:
        return component(bus, Setup(Settings(**settings)))

    node = replace(ADAPTER, component=build)
    return run_lockstep(Setup(Settings()), lambda graph: main(graph.bus), [node])


def record(bus, topic):
    messages = []
    bus.subscribe(topic, messages.append)
    return messages


async def localise(bus, pose, seconds):
    """Publish the robot's pose on `tf`."""
    frames = bus.publisher(ports.TF)
    for _ in range(10 * seconds):
        frames.publish(Frames((Transform(bus.now(), "map", KAAIR.base.frame, pose.matrix()),)))
        await asyncio.sleep(0.1)


@pytest.mark.parametrize("given", [AMCL, SLAM])
def test_the_simulator_gives_them_only_odometry(given):
    async def main(bus):
        poses, frames = record(bus, ports.POSE), record(bus, ports.TF)
        await asyncio.sleep(0.3)
        parents = {link.parent for each in frames for link in each.transforms}
        assert (poses, parents & {"map", "odom"}) == ([], {"odom"})

    beside(Simulator, main, **given)


def test_an_amcl_with_no_pose_is_given_the_start_until_it_has_taken_it():
    async def main(bus):
        given = record(bus, GIVEN)
        await asyncio.sleep(9)
        await localise(bus, HOME.start, 10)
        assert [(each.pose, each.spread) for each in given] == [(HOME.start, SPREAD)] * 2

    beside(Adapter, main, **AMCL)


def test_a_silent_amcl_keeps_the_pose_that_it_has():
    async def main(bus):
        given = record(bus, GIVEN)
        bus.publisher(ESTIMATED).publish(PoseGuess(bus.now(), ELSEWHERE))
        await asyncio.sleep(10)
        assert not given

    beside(Adapter, main, **AMCL)


def test_a_restarted_amcl_is_given_the_last_pose():
    async def main(bus):
        given = record(bus, GIVEN)
        await localise(bus, ELSEWHERE, 2)
        await asyncio.sleep(6)
        assert [each.pose for each in given] == [pytest.approx(ELSEWHERE)]

    beside(Adapter, main, **AMCL)


def test_with_no_start_amcl_gets_only_the_pose_that_a_person_gives(tmp_path):
    async def main(bus):
        given = record(bus, GIVEN)
        await asyncio.sleep(10)
        bus.publisher(ports.INITIAL_POSE).publish(guess := PoseGuess(bus.now(), ELSEWHERE))
        await asyncio.sleep(0.1)
        assert given == [guess]

    beside(Adapter, main, site=changed(HOME, tmp_path, start=None), **AMCL)


def test_a_guess_s_spread_scales_its_standard_deviation():
    assert to_guess(PoseGuess(0, ELSEWHERE, 0.1)).pose.covariance[0] == pytest.approx(0.05**2)


def test_a_turned_map_is_refused_since_amcl_would_ignore_the_turn(tmp_path):
    save_grid(replace(Setup(Settings()).grid, origin=Pose2D(0, 0, 0.5)), tmp_path / "map.yaml")
    (site := tmp_path / "site.yaml").write_text("version: 1\nmap: map.yaml\n")
    with pytest.raises(ConfigError, match="AMCL needs a yaw of 0"):
        Adapter(LocalBus(), Setup(Settings(site=str(site), **AMCL)))
