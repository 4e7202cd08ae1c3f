"""Which place a search goes to next."""

import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms.percepts import Recollection
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.body.search_progress import SearchProgress
from kcare_skills.perception.search_order import likeliest
from support.lockstep import HOME, simulate

AT_TABLE = HOME.box("table").pose.compose(Pose2D(0.9))
SEEN = Recollection(places=("counter",), chances=(0.3,))


def test_a_faint_likeness_far_away_does_not_draw_the_robot_past_a_place_beside_it():
    faint = Recollection(places=("counter",), chances=(0.021,))
    assert likeliest(HOME, "whistle", ["counter", "table"], AT_TABLE, faint, {}) == "table"


@pytest.mark.parametrize(
    ("recalled", "searched_ago_s", "first"),
    [
        (Recollection(), {}, "table"),
        (SEEN, {}, "counter"),
        (Recollection(), {"table": 60.0}, "counter"),
        (Recollection(), {"table": 7200.0}, "table"),
    ],
)
def test_the_nearest_place_comes_first_unless_memory_knows_better(recalled, searched_ago_s, first):
    assert (
        likeliest(HOME, "whistle", ["counter", "table"], AT_TABLE, recalled, searched_ago_s)
        == first
    )


@pytest.mark.parametrize(
    ("name", "after_s", "left_out"),
    [("whistle", 10, ["table"]), ("whistle", 600, []), ("pen", 10, [])],
)
def test_only_a_search_that_has_just_broken_off_goes_on_where_it_was(name, after_s, left_out):
    broken_off = SearchProgress(
        "whistle",
        ["table", "counter"],
    )
    broken_off.interrupt(0.0, asked=True)
    assert broken_off.resumed(name, after_s, again="counter").empty == left_out


def test_a_place_that_was_barred_is_tried_again_after_the_next(monkeypatch):
    async def main(rig):
        tried, go_to = [], rig.body.go_to

        async def barred_at_first(place):
            tried.append(place)
            if len(tried) == 1:
                raise Failure(Code.BLOCKED, "something is in the way")
            await go_to(place)

        monkeypatch.setattr(rig.body, "go_to", barred_at_first)
        await rig.do("find::cup")
        return tried

    first, other, again = simulate(main, overrides=SceneOverrides(Pose2D(1.4, 3.0, 2.0)))
    assert first == again == "table" != other
