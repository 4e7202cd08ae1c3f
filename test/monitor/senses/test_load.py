"""The box that the monitor puts around a load, from depth alone."""

import numpy as np
import pytest
from pytest import approx

from support.load import LEVEL, SPOT, LoadRig, block, vessel

CAN = block((0.06, 0.06, 0.12))
BOTTLE = [*block((0.07, 0.07, 0.22)), *block((0.03, 0.03, 0.05), z=0.22)]
HAMMER = [*block((0.025, 0.3, 0.022), y=-0.04), *block((0.12, 0.03, 0.03), y=0.125)]
FORK = block((0.012, 0.19, 0.005))
MUG = [*vessel(0.09, 0.09), *block((0.035, 0.012, 0.06), 0.105, z=0.015)]
GRASPS = {
    "a mug by its rim": (MUG, {"height": 0.07, "width": 0.004, "opening": 0.04}),
    "a bowl by its rim": (vessel(0.16, 0.055), {"height": 0.04, "width": 0.004, "opening": 0.04}),
    "a hammer": (HAMMER, {"height": 0.012, "width": 0.025}),
    "a fork": (FORK, {"height": 0.01, "width": 0.012, "opening": 0.04}),
    "a fork that stood aside": (FORK, {"height": 0.01, "width": 0.012, "pushed": 0.02}),
    "a bottle by its cap": (BOTTLE, {"height": 0.255, "width": 0.03}),
    "a bottle from the side": (BOTTLE, {"height": 0.08, "width": 0.07, "turn": LEVEL}),
    "a load that hangs 0.40 m": (block((0.05, 0.05, 0.42)), {"height": 0.4, "width": 0.05}),
}
NEIGHBOURS = {
    "touching, to the side": block((0.06, 0.06, 0.07), 0.06),
    "touching, ahead": block((0.06, 0.08, 0.1), y=0.07),
    "behind the wrist camera": block((0.06, 0.08, 0.1), y=-0.08),
    "taller": block((0.07, 0.07, 0.2), y=-0.085),
    "flat": block((0.15, 0.07, 0.01), 0.11),
}


def lifted(thing, grasp, **scene):
    return LoadRig(thing, **scene).grasp(**grasp).carry(0, 0, 0.11)


@pytest.mark.parametrize("name", GRASPS)
def test_the_box_covers_a_load_from_the_grasp_on(name):
    thing, grasp = GRASPS[name]
    assert LoadRig(thing).grasp(**grasp).room().min() > -0.01


@pytest.mark.parametrize("name", GRASPS)
def test_the_box_of_a_lifted_load_is_tight(name):
    assert lifted(*GRASPS[name]).carry(0, -0.1, 0).room() == approx([0.01] * 6, abs=0.02)


@pytest.mark.parametrize("name", GRASPS)
def test_the_underside_is_where_the_load_stood(name):
    assert lifted(*GRASPS[name]).room()[2] == approx(0, abs=0.003)


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_a_neighbour_that_stays_behind_drops_out_of_the_box(name):
    table = lifted(CAN, {"height": 0.1, "width": 0.06}, beside=NEIGHBOURS[name])
    assert table.carry(0, 0, 0.05).room() == approx([0.015] * 6, abs=0.02)


def test_a_dark_load_is_bounded_by_the_hole_that_it_leaves():
    remote = block((0.045, 0.17, 0.02))
    room = lifted(remote, {"height": 0.012, "width": 0.045}, dark=True).room()
    assert room[:5] == approx([0.01] * 5, abs=0.02)


def test_the_box_grows_by_what_is_seen_to_come_along():
    table = LoadRig(block((0.04, 0.115, 0.04), y=0.0425))
    table.data.mocap_pos[0, 2] += 5  # It is not there until the fingers close.
    table.grasp(0.02, 0.04).data.mocap_pos[0, 2] -= 5
    assert table.carry(0, 0, 0.15).room().min() > -0.01


def test_the_box_does_not_grow_by_low_things_that_it_is_carried_over():
    steps = [
        part
        for n in range(8)
        for part in block((0.3, 0.05, 0.02 + n % 2 * 0.005), y=0.1 + n * 0.05)
    ]
    table = LoadRig(CAN, steps).grasp(0.1, 0.06).carry(0, 0, 0.05)
    assert table.carry(0, 0.3, 0).room().max() < 0.03


def test_the_box_ends_over_a_thing_that_the_load_stood_on():
    table = LoadRig(block((0.05, 0.05, 0.05), z=0.15), block((0.07, 0.07, 0.15)))
    assert table.grasp(0.18, 0.05).carry(0, 0, 0.1).carry(0.2, 0, 0).room()[2] < 0.08


def test_the_box_is_not_cut_short_by_a_neighbour_that_the_load_touched():
    table = LoadRig(block((0.05, 0.05, 0.09)), block((0.06, 0.06, 0.05), y=0.0555))
    table.grasp(0.06, 0.05).carry(0, 0, 0.1).data.mocap_pos[1, 1] -= 0.008
    assert table.carry(0, 0, 0.1).room()[2] > -0.002


def test_a_hand_that_touches_the_load_is_no_part_of_it():
    table = LoadRig(CAN, block((0.3, 0.08, 0.04), 0.18))
    table.people = SPOT + np.mgrid[0.05:0.34:0.015, -0.04:0.05:0.015, 0:0.05:0.02].reshape(3, -1).T
    assert table.grasp(0.1, 0.06).room()[3] < 0.03


def test_a_shaft_that_was_not_seen_at_the_grasp_joins_the_box_as_it_comes_along():
    handle = block((0.03, 0.1, 0.03))
    table = LoadRig([*handle, *block((0.006, 0.11, 0.005), y=0.105)])
    table.model.geom_group[1] = 1  # The cameras do not draw it.
    table.grasp(height=0.015, width=0.03).carry(0, 0, 0.03)
    assert table.room()[4] < -0.08
    table.model.geom_group[1] = 0
    assert table.carry(0, 0, 0.09).carry(0.15, 0, 0).room()[4] > -0.03


def test_the_box_grows_down_by_what_is_seen_to_hang_under_the_load():
    table = LoadRig([*block((0.04, 0.04, 0.04)), *block((0.04, 0.16, 0.1), z=-0.1)])
    assert table.grasp(0.02, 0.04).carry(0, 0, 0.25).carry(0.1, 0, 0).room()[2] > -0.03
