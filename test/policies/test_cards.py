"""Cards, their preflight, and the adapters that they declare."""

import re
import textwrap
from importlib.metadata import EntryPoint
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcare.doctor.servers import servers
from kcare_core.codes import ConfigError
from kcare_core.config.setup import Settings, Setup
from kcare_skills.policies import contracts, library
from kcare_skills.policies.bundled.servo import ServoPolicy
from kcare_skills.policies.card import Commanded
from kcare_skills.policies.port import Policy, Version
from support.lockstep import HOME, KAAIR
from support.policies import GRASP, SERVO, card_file, served

JOINTS = {"representation": "joint_velocity", "units": ["mm", "deg"], "size": 3, "rate_hz": 10}


@pytest.mark.parametrize("name", library.installed())
def test_the_bundled_cards_fit_the_robot(name):
    assert {f.level for f in contracts.preflight(library.entry(name).card, KAAIR)} == {"ok"}


@pytest.mark.parametrize(
    ("changes", "field", "expected"),
    [
        ({"inputs__image__shape": [224, 224, 3]}, "image", "(224, 224, 3)"),
        ({"inputs__image__dtype": "float32"}, "image", "float32"),
        ({"inputs__image__source": "thermal"}, "image", "an array 'thermal'"),
        ({"inputs__depth__units": "deg"}, "depth.units", "m or mm"),
        ({"inputs__tool__units": "m"}, "tool.units", "m or mm, rad or deg"),
        ({"inputs__tool__frame": None}, "tool.frame", "base"),
        ({"actions__size": 8}, "actions.size", "7"),
        ({"actions__frame": None}, "actions.frame", "tool or base"),
        ({"actions__scale": [1, 2]}, "actions.scale", "1 or 6 numbers"),
        ({"actions__closed": 0}, "actions.closed", "unlike `open`"),
        ({"actions": JOINTS | {"joints": ["joint1", "elbow"]}}, "actions.joints", "some of"),
    ],
)
def test_preflight_names_what_does_not_fit(kcare, tmp_path, changes, field, expected):
    status, out = kcare("policy", "check", card_file(tmp_path, **changes))
    (error,) = (finding for finding in out["findings"] if finding["level"] == "error")
    assert (status, error["field"]) == (1, field)
    assert error["expected"].startswith(expected)


def test_a_robot_does_not_start_with_a_card_that_does_not_fit(kcare, tmp_path):
    file = card_file(tmp_path, actions__size=8)
    status, out = kcare("skill", "pick::cup", "--lockstep", "--policies", file)
    assert (status, out["message"]) == (2, "far: actions.size: expected 7; found 8")


def test_the_check_asks_the_server_once(kcare, tmp_path, monkeypatch):
    with served(lambda: ServoPolicy(SERVO, Version()), key="sesame") as server:
        file = card_file(tmp_path, server=server, key_variable="FAR_KEY", deadline_s=20)
        answers = []
        for key in ("", "wrong", "sesame"):
            monkeypatch.setenv("FAR_KEY", key)
            answers.append(kcare("policy", "check", file)[1]["findings"][-1]["found"])
    assert (answers[0], "401" in answers[1], answers[2]) == ("FAR_KEY is not set", True, "(1, 7)")


def test_the_doctor_checks_each_policy(tmp_path):
    names = f"servo,learned,{card_file(tmp_path, actions__size=8)},gone.yaml"
    errors = [f.field for f in servers(Setup(Settings(policies=names))) if f.level == "error"]
    assert [field.rpartition("/")[2] for field in errors] == [
        "learned: memory",
        "learned: learned",
        "far.yaml: actions.size",
        "gone.yaml",
    ]


def test_the_card_in_the_manual_fits_a_server_like_liberos(kcare, tmp_path):
    manual, seen = (Path(__file__).parents[2] / "docs/policies.md").read_text("utf-8"), {}
    text = textwrap.dedent(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])

    class Libero(Policy):
        def infer(self, observation):
            seen.update({name: np.shape(value) for name, value in observation.items()})
            return {"actions": np.zeros((50, 7))}

    with served(lambda: Libero(SERVO.model_copy(update={"inputs": {}}), Version())) as server:
        text = text.replace("ws://localhost:8000", server).replace("_s: 1.0", "_s: 30")
        (file := tmp_path / "pi.yaml").write_text(text.replace("s: memory", "s: above"))
        assert kcare("policy", "check", file)[0] == 0
    assert (seen["observation/image"], seen["observation/state"]) == ((224, 224, 3), (7,))


def test_inputs_are_padded_and_converted_only_as_declared(tmp_path):
    state = {"source": ["joint:lift_joint", "joint:joint1", "gripper_width"], "dtype": "float32"}
    inputs = {
        "image": {
            "source": "wrist_image",
            "dtype": "uint8",
            "shape": [224, 224, 3],
            "steps": "Pad",
        },
        "state": state | {"units": ["MM", "deg", "share"]},
    }
    card, sources = (
        library.entry(card_file(tmp_path, inputs=inputs)).card,
        contracts.placeholder_sources(KAAIR),
    )
    sources["wrist_image"][:] = 200
    for name, value in zip(state["source"], (0.25, np.pi, 0.05), strict=True):
        sources[name][:] = value
    made = contracts.observation_of(card, sources, "컵", KAAIR)
    assert (made["state"], made["prompt"]) == (pytest.approx([250, 180, 0.5]), "컵")
    assert made["image"][[27, 28, 195, 196], 100, 0].tolist() == [0, 200, 200, 0]


def test_joint_actions_move_only_their_joints():
    declared = Commanded(**JOINTS, joints=["joint2", "lift_joint"], open=1, closed=-1)
    chunk = np.array([[90, 100, 1], [90, 0, -0.5]])
    way = contracts.joint_way(declared, chunk, np.ones(8), KAAIR.arm.joints, 0)
    assert way[1] == pytest.approx([1.01, 1, 1 + np.pi / 10, 1, 1, 1, 1, 1])
    assert contracts.closing(declared, chunk).tolist() == [False, True]


@given(st.lists(st.floats(-0.1, 0.1), min_size=6, max_size=6))
def test_a_step_is_the_same_in_either_frame(step):
    turned = (np.reshape(step, (2, 3)) @ GRASP[:3, :3].T).reshape(1, 6)
    in_base = SERVO.actions.model_copy(update={"frame": "base"})
    (one,) = contracts.tool_poses(SERVO.actions, np.array([step]), GRASP)
    assert contracts.tool_poses(in_base, turned, GRASP)[0] == pytest.approx(one)


def test_a_card_as_it_is_typed_is_the_same_card(tmp_path):
    clean = library.entry(file := card_file(tmp_path, name="집기")).card
    text = Path(file).read_text("utf-8").replace("version: 1", 'Version: "1"')
    typed = text.replace("tool_velocity", "Tool Velocity").replace("above", "ABOVE ")
    Path(file).write_text(typed, "utf-8-sig", newline="\r\n")
    assert library.entry(file).card == clean


def test_a_card_says_what_it_does_not_cover():
    def lack(name, place):
        look = HOME.appearance(name)
        return SERVO.covers.lacks(name, look.shape, look.size[2], HOME.kind(place), KAAIR)

    assert lack("cup", "table") == ""
    assert lack("pill box", "drawer") == "its card covers surface, and no drawer"
    assert lack("red bottle", "shelf") == "its card covers nothing taller than 0.13 m"


class Plugged(Policy):
    pass


def test_a_policy_is_a_card_and_an_entry_point(tmp_path, monkeypatch):
    monkeypatch.setattr(Plugged, "card_file", Path(card_file(tmp_path, name="plugged")), False)
    points = [
        EntryPoint(name, f"{__name__}:{value}", library.ENTRY_POINTS)
        for name, value in (("plugged", "Plugged"), ("misnamed", "Plugged"), ("odd", "JOINTS"))
    ]
    monkeypatch.setattr(library, "entry_points", lambda group: points)
    assert library.library(["Plugged", "SERVO"])["plugged"].kind is Plugged
    for names, cause in (
        (["misnamed"], "needs the name 'misnamed'"),
        (["odd"], "not a subclass of Policy"),
        (["pi"], "unknown policy 'pi'; valid choices: misnamed, odd, plugged, planner"),
        (["servo", "Servo"], "given twice"),
        ([card_file(tmp_path, name="Servo")], "another policy is called 'servo'"),
        ([card_file(tmp_path, server="")], "needs server and actions"),
    ):
        with pytest.raises(ConfigError, match=cause):
            library.library(names)
