"""`kcare site check`."""

import numpy as np
import pytest
import yaml
from PIL import Image, ImageColor

from kcare.commissioning.site_check.plan import COLORS
from kcare_core.config.site import load_site

MAP = str(load_site("workbench").map_path)
TABLE = {"pose": [1.9, 2.6, -1.5708], "size": [0.6, 1.1, 0.74]}
SWITCH = {"kind": "switch", "pose": [1.9, 2.3, -1.5708], "size": [0.04, 0.086, 0.086]}
DRAWER = TABLE | {"kind": "drawer"}
ACROSS = {"pose": [1.9, 1.2, 0], "size": [9, 0.1, 0.5]}
"""A low wall from one side of the room to the other."""


def thing(color="white", size=(0.04, 0.04, 0.07)):
    return {"appearance": {"color": color, "shape": "cylinder", "size": list(size)}}


@pytest.fixture
def check(kcare, tmp_path):
    def problems(**sections):
        site = {"version": 1, "map": MAP, "start": [1.9, 0.6, 1.57], "places": {"table": TABLE}}
        (file := tmp_path / "site.yaml").write_text(yaml.safe_dump(site | sections))
        status, result = kcare("site", "check", file, "--picture", tmp_path / "plan.png")
        assert status == bool(result["problems"])
        return [(each["kind"], each["message"]) for each in result["problems"]]

    return problems


def test_the_bundled_home_is_clean(kcare):
    status, result = kcare("site", "check")
    assert (status, result["problems"]) == (0, [])
    with Image.open(result["picture"]) as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"furniture": {"fence": ACROSS}}, "table: there is room beside it, but no route"),
        (
            {"keep_out": {"rug": [[0, 1.2], [9, 1.2], [9, 9], [0, 9]]}},
            "table: the base has no room",
        ),
        ({"places": {"far": TABLE | {"pose": [40, 2, 0]}}}, "far: it is off the map"),
        ({"places": {"top": TABLE | {"elevation": 1.6}}}, "top: the arm cannot reach a thing on"),
        ({"places": {"light": SWITCH | {"elevation": 2.4}}}, "light: the arm cannot reach it"),
        (
            {"places": {"chest": DRAWER | {"elevation": 1.6}}},
            "chest: there is no room to stand and",
        ),
        ({"dock": TABLE["pose"]}, "dock: the base has no room"),
    ],
)
def test_what_cannot_be_reached_is_listed_with_its_cause(check, sections, reason):
    [(kind, message)] = check(**sections)
    assert (kind, message[: len(reason)]) == ("unreachable", reason)


def test_a_person_under_a_board_is_out_of_reach(check):
    people = {"user": {"pose": [0.5, 1.2, 0], "clothes": "green"}}
    board = {"pose": [1.0, 1.2, 0], "size": [0.3, 0.7, 0.02], "elevation": 1.0}
    problems = check(people=people, furniture={"board": board})
    assert problems == [("unreachable", "user: the arm cannot hold a thing out to them")]


def test_a_switch_at_the_usual_height_is_within_reach(check):
    assert check(places={"light": SWITCH | {"elevation": 1.05}}) == []


def test_the_plan_marks_what_cannot_be_reached(check, tmp_path):
    def reddish_share(**sections):
        check(**sections)
        with Image.open(tmp_path / "plan.png") as picture:
            off = np.asarray(picture.convert("RGB"), int) - red
        return (np.abs(off).max(axis=2) < 25).mean()

    red = ImageColor.getrgb(COLORS["cannot be reached"])
    assert reddish_share() < 0.002 < 0.01 < reddish_share(furniture={"fence": ACROSS})


def test_only_things_that_are_described_alike_are_listed(check):
    objects = {
        "heart pills": thing(),
        "sleeping pills": thing("#fafaf6", (0.042, 0.042, 0.073)),
        "taller": thing(size=(0.04, 0.04, 0.12)),
        "darker": thing("black"),
    }
    [(kind, message)] = check(objects=objects)
    assert (kind, message.partition(":")[0]) == ("alike", "heart pills and sleeping pills")


def test_clothes_in_the_colour_of_a_thing_are_listed(check):
    user = {"pose": [0.5, 1.2, 0], "clothes": "lightgrey"}
    [(kind, message)] = check(objects={"mug": thing(), "jar": thing("red")}, people={"user": user})
    assert (kind, message.split()[0], message.split()[-1]) == ("alike", "user:", "mug")


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        (
            {"places": {"light": SWITCH | {"size": [0.01, 0.09, 0.09], "elevation": 1}}},
            "light.size",
        ),
        ({"objects": {"keys": {}}}, "keys: it is left out"),
        (
            {
                "places": {"chest": DRAWER},
                "objects": {"vase": thing(size=(0.05, 0.05, 0.4)) | {"at": "chest"}},
            },
            "vase: it moves",
        ),
    ],
)
def test_what_cannot_be_simulated_is_listed(check, sections, reason):
    [(kind, message)] = check(**sections)
    assert kind == "simulation"
    assert reason in message


@pytest.mark.parametrize("picture", ["missing/plan.png", "plan.docx"])
def test_a_picture_that_cannot_be_written_is_named(kcare, tmp_path, picture):
    status, result = kcare("site", "check", "workbench", "--picture", tmp_path / picture)
    assert (status, result["message"].partition(":")[0]) == (2, str(tmp_path / picture))


def test_a_site_with_no_geometry_is_a_bad_file(kcare, tmp_path):
    (file := tmp_path / "site.yaml").write_text(f"version: 1\nmap: {MAP}\nplaces: {{table: }}")
    status, result = kcare("site", "check", file)
    assert status == 2
    assert "places.table.pose" in result["message"]
