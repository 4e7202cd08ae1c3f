"""Serving someone in bed, in a wheelchair, and at the side that they like."""

import math

import pytest

from kcare_core.config.finds import Extent, Find, save_finds
from kcare_core.config.site import load_site
from kcare_core.geometry import Pose2D
from kcare_core.home.seating import seated
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import HOME, changed, few, simulate

IN_BED = {"people__user__pose": [6.85, 0.55, math.pi / 2]}
WHEELCHAIR = {"pose": [3.1, 0.45, math.pi / 2], "size": [1.05, 0.65, 0.92]}
AT_NIGHTSTAND = Pose2D(5.55, 0.97, -math.pi / 2)


@pytest.mark.parametrize(
    ("changes", "sides"),
    [
        ({}, [0]),
        ({"people__user__side": "Right"}, [-1, 0]),
        (IN_BED, [1, -1]),
        (IN_BED | {"people__user__side": "right"}, [-1, 1]),
    ],
)
def test_a_load_is_held_out_at_her_own_side_first_and_over_a_bed_only_at_a_side(
    tmp_path, changes, sides
):
    sitter = seated(load_site(changed(HOME, tmp_path, **changes)), "user")
    offers = sitter.offers()
    assert [round(5 * y) for y in sitter.from_map(offers)[::3, 1]] == sides
    assert offers[:, 2].min() > sitter.mattress_m + 0.35


@pytest.mark.parametrize(
    "changes",
    few([IN_BED, {"furniture__wheelchair": WHEELCHAIR}, {"people__user__side": "right"}]),
    ids=["in bed", "in a wheelchair", "at her right"],
)
def test_she_is_handed_a_thing(tmp_path, changes):
    async def main(rig):
        rig.put_on("apple", "nightstand", 0.08, -0.15)
        await rig.do("place::apple@nightstand>>user")
        assert ("delivered", "apple", "user") in rig.judge.atoms()
        assert rig.judge.harm == ()

    site = changed(HOME, tmp_path, **changes)
    simulate(main, overrides=SceneOverrides(AT_NIGHTSTAND), site=site)


def test_a_found_bed_is_as_high_as_its_bedding_and_not_as_its_headboard(tmp_path):
    top, whole = (Extent(pose=Pose2D(1, 1), size=(2, 1, height)) for height in (0.5, 1.0))
    save_finds({1: Find(name="bed", kind="seat", top=top, whole=whole)}, tmp_path / "finds.yaml")
    (file := tmp_path / "site.yaml").write_text(
        "version: 1\nfinds: finds.yaml\nfurniture: {cot: {find: 1, style: bed}}\n"
        "people: {user: {pose: [0.5, 1, 0]}}\n"
    )
    site = load_site(str(file))
    assert site.box("cot").top == pytest.approx(0.62)
    assert seated(site, "user").mattress_m == pytest.approx(0.5)
