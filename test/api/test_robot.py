"""`kcare.Robot`, and the examples."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import kcare
from kcare_skills.reference import reference
from kcare_skills.registry import skill_named
from support.lockstep import HOME

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("skill", "values", "named", "bound"),
    [
        (
            "pick",
            ["cup", "table"],
            {"which": "left"},
            {"object": "cup", "place": "table", "which": "left"},
        ),
        ("pick", ["cup@table"], {}, {"object": "cup", "place": "table"}),
        ("place", ["tray"], {}, {"destination": "tray"}),
        ("place", ["cup", "tray"], {}, {"object": "cup", "destination": "tray"}),
        ("moveb", [1, 2.5], {"heading": -90}, {"x": "1.0", "y": "2.5", "heading": "-90.0"}),
        ("movel", [0, 0, 0.1], {}, {"offset": "0.0,0.0,0.1"}),
        ("movel", [(0, 0, "5 cm")], {}, {"offset": "0.0,0.0,0.05"}),
    ],
)
def test_arguments_follow_the_skills_syntax(skill, values, named, bound):
    declared = skill_named(skill).declaration
    assert declared.bind(declared.spell(values, named), HOME) == bound


def test_a_request_that_needs_an_answer_raises_its_question():
    with kcare.Robot(lockstep=True) as robot, pytest.raises(kcare.Question) as raised:
        robot.run("put the cup in the kitchen")
    assert (raised.value.options, raised.value.picture) == (("counter", "trash can"), b"")


def test_each_skill_is_a_method_that_blocks_and_raises():
    with kcare.Robot(lockstep=True, seed=3) as robot:
        assert {"pick", "movej", "run"} <= set(dir(robot))
        assert robot.rotate(90).data["heading"] == pytest.approx(90, abs=4)
        assert robot.run("go to the table").observed == (("robot_at", "table"),)
        with pytest.raises(kcare.Failure, match="a number from -3 to 3 m") as raised:
            robot.forward("2 deg")
        assert raised.value.code is kcare.Code.BAD_INPUT
        with pytest.raises(AttributeError, match="unknown skill 'fly'; valid choices: move"):
            robot.fly()
        with pytest.raises(kcare.Failure, match=r"at most 0\.5 m"):
            robot.nudge("Cup", x=float("nan"))
        with pytest.raises(kcare.Failure, match="no camera has shown"):
            robot.world.get("cup", max_age=1)
        robot.find("cup")
        assert robot.world.get("Cup", max_age=2).source == "head"
        robot.turn(180)
        with pytest.raises(kcare.Failure, match="not within 2 s"):
            robot.world.get("cup", max_age=2)


def test_a_bad_site_is_an_error_before_anything_starts():
    with pytest.raises(kcare.ConfigError, match="nowhere"), kcare.Robot("nowhere", lockstep=True):
        pass


async def pause_update_and_preempt(**options):
    async with kcare.Robot(**options) as robot:
        start = (await robot.mobile_pose()).data
        turning = robot.rotate(start["heading"] - 170)
        turning.update(str(start["heading"] - 30))
        turning.pause()
        await asyncio.sleep(0)
        assert turning.state == "paused"
        turning.resume()
        assert (await turning).data["heading"] == pytest.approx(start["heading"] - 30, abs=5)
        slow, urgent = robot.turn(360), robot.moveh("left", priority=5)
        await urgent
        with pytest.raises(kcare.Failure, match=r"busy|took over"):
            await slow
        left = robot.turn(360)
    assert left.state == "cancelled"


def test_tasks_are_paused_updated_and_preempted_and_end_with_the_robot():
    asyncio.run(pause_update_and_preempt(lockstep=True))


@pytest.mark.graph
def test_the_same_over_the_graph_which_the_client_then_leaves(monkeypatch):
    from support.ros_graph import LiveGraph, private_domain

    with private_domain() as domain, contextlib.closing(LiveGraph(domain)) as live:
        monkeypatch.setenv("ROS_DOMAIN_ID", str(domain))
        asyncio.run(pause_update_and_preempt())
        live.wait(lambda: f"kcare_{os.getpid()}" not in live.node.get_node_names(), 30)


@pytest.mark.slow
def test_the_slip_monitor_example_runs():
    said = subprocess.check_output([sys.executable, ROOT / "examples/slip_monitor.py"], text=True)
    assert ("I am holding the cup" in said, "source='wrist'" in said) == (True, True)


def test_the_nudged_cup_example_runs():
    said = subprocess.check_output([sys.executable, ROOT / "examples/nudged_cup.py"], text=True)
    assert ("The cup has moved." in said, "I am holding the cup" in said) == (True, True)


def with_entry_point(folder, target, *words):
    info = folder / "kcare_wave-1.0.dist-info"
    info.mkdir(exist_ok=True)
    (info / "METADATA").write_text("Name: kcare-wave\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[kcare.skills]\nwave = {target}\n")
    paths = os.pathsep.join(map(str, (folder, ROOT / "examples/wave_skill")))
    command = [sys.executable, "-m", "kcare", *words, "--json"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, stdout=subprocess.PIPE)
    return done.returncode, json.loads(done.stdout)


def test_a_skill_from_another_package_is_listed_and_runs(tmp_path):
    assert 'wave = "kcare_wave:Wave"' in (ROOT / "examples/wave_skill/pyproject.toml").read_text()
    assert (
        with_entry_point(tmp_path, "kcare_wave:Wave", "skills")[1]["skills"][-1]["name"] == "wave"
    )
    assert with_entry_point(tmp_path, "kcare_wave:Wave", "skill", "wave::2", "--lockstep")[0] == 0


@pytest.mark.parametrize(
    "target", ["kcare_wave:Missing", "json:loads", "kcare_skills.skills.move:Move"]
)
def test_a_broken_entry_point_is_named(tmp_path, target):
    status, out = with_entry_point(tmp_path, target, "skills")
    assert (status, f"entry point wave = {target}" in out["message"]) == (2, True)


def test_the_reference_page_is_what_the_declarations_give():
    assert (ROOT / "docs/skills.md").read_text() == reference(), "run `make docs`"
