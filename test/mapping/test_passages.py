"""Routes through gaps that are too narrow to turn in."""

import numpy as np
import pytest

from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D, apply
from kcare_core.home.floor import Floor
from kcare_core.model.outline import Outline
from kcare_skills.navigation.obstacles import with_margin
from kcare_skills.navigation.passages import plan_legs
from support.scans import plan

OUTLINE, NOTHING = Outline(0.42, -0.3, 0.3), np.empty((0, 2))
START, GOAL = Pose2D(1.0, 0.8), Pose2D(4.0, 3.0, 1.0)


@pytest.fixture
def doorway(tmp_path):
    (site := tmp_path / "site.yaml").write_text("version: 1\n")
    setup = Setup(Settings(site=str(site)))
    return lambda width: Floor(setup, plan(5, 4, (2.4, 0, 2.5, 1.7), (2.4, 1.7 + width, 2.5, 4)))


@pytest.mark.parametrize("width", [0.7, 0.75, 0.8])
def test_the_robot_turns_only_where_it_has_room_and_goes_straight_through_a_door(doorway, width):
    legs = plan_legs(floor := doorway(width), OUTLINE, NOTHING, START, GOAL)
    assert ([leg.narrow for leg in legs], legs[-1].end) == ([False, True, False], GOAL)
    assert floor.clearance(np.vstack([legs[0].points, legs[2].points])).min() > OUTLINE.radius
    for side in (OUTLINE.right, OUTLINE.left):
        offset = apply(Pose2D(yaw=legs[1].end.yaw).matrix(), (0, side, 0))[:2]
        assert floor.clearance(legs[1].points + offset).min() > 0.015


@pytest.mark.parametrize(
    ("width", "outline", "obstacles"),
    [
        (0.6, OUTLINE, NOTHING),
        (0.75, OUTLINE.around(np.array([(0.1, -0.46)])), NOTHING),
        (0.75, OUTLINE, np.array([(2.7, 2.05)])),
    ],
)
def test_a_narrower_door_a_wide_load_or_a_bag_leaves_no_way(doorway, width, outline, obstacles):
    assert plan_legs(doorway(width), outline, obstacles, START, GOAL) is None


def test_a_robot_that_stands_in_a_door_backs_straight_out(doorway):
    first, *_ = plan_legs(doorway(0.75), OUTLINE, NOTHING, Pose2D(2.45, 2.075), START)
    assert (first.narrow, first.end.yaw, first.end.x < 2.3) == (True, 0, True)


def test_past_a_bag_beside_a_door_the_robot_goes_on_straight_until_it_may_turn(doorway):
    bag, floor = np.array([(2.7, 2.42), (2.9, 2.42)]), doorway(0.75)

    def spare(*shunned):
        legs = plan_legs(floor, OUTLINE, bag, START, GOAL, *shunned)
        turning = np.vstack([leg.points for leg in legs if not leg.narrow])
        return np.linalg.norm(turning[:, None] - bag, axis=2).min() - OUTLINE.radius

    assert spare() < 0.1 < 0.15 < spare(with_margin(bag, 0.18))
