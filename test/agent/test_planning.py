"""The search and the gate."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcare_core.codes import Failure
from kcare_core.comms.messages import Step
from kcare_skills.registry import declarations
from robot_agent.memory.beliefs import Beliefs
from robot_agent.planner import plan_without_robot
from robot_agent.symbolic.gate import Gate
from robot_agent.symbolic.search import search
from support.lockstep import HOME

GATE, CUP = Gate(HOME, declarations()), ("delivered", "cup", "user")
START = Beliefs(HOME, 0.0).state([("hand_empty",)], 0.0)
OBJECTS = list(HOME.objects)
SURFACES = [name for name in HOME.places if HOME.kind(name) == "surface"]


def steps(text):
    return [Step(*call.split("::")) for call in text.split()]


def test_a_fetch_takes_five_steps():
    wanted = steps("move::table find::cup pick::cup move::user place::user")
    assert search(GATE, START, [CUP]) == wanted


@pytest.mark.parametrize(
    ("request_", "skills"),
    [
        ("bring me the pill box", "open_drawer move find pick move place close_drawer"),
        ("pick up the pills", "open_drawer move find pick"),
        ("put the cup in the drawer", "open_drawer move find pick move place close_drawer"),
        ("open the drawer and bring me the pills", "open_drawer move find pick move place"),
        ("wipe the table, then come here", "move find pick move wipe move place move"),
        ("close the drawer", "close_drawer"),
    ],
)
def test_a_plan_opens_what_it_needs_and_tidies_up(request_, skills):
    plan = plan_without_robot(request_, HOME, declarations())
    assert " ".join(step.name for step in plan.steps) == skills


def test_a_full_hand_is_emptied_onto_a_surface():
    state = Beliefs(HOME, 0.0).state([("holding", "apple")], 0.0)
    assert search(GATE, state, [CUP])[:2] == steps("move::table place::table")


def test_an_object_of_unknown_place_is_searched_for():
    beliefs = Beliefs(HOME, 0.0)
    beliefs.forget("cup", 1.0, "test")
    state = beliefs.state([("hand_empty",)], 1.0)
    assert search(GATE, state, [CUP])[:2] == steps("find::cup pick::cup")


@pytest.mark.parametrize(
    ("calls", "reason"),
    [
        ("pick::cup", r"needs found\(cup\)"),
        ("move::counter find::apple pick::towel", r"needs found\(towel\)"),
        ("move::table find::cup move::shelf pick::cup", r"needs found\(cup\)"),
        ("move::table find::cup pick::cup place::user", r"needs robot_at\(user\)"),
        ("move::table find::cup pick::cup", r"do not reach delivered\(cup, user\)"),
        ("fly::table", "unknown skill"),
        ("move::moon", "unknown place"),
    ],
)
def test_the_gate_names_what_is_missing(calls, reason):
    with pytest.raises(Failure, match=reason):
        GATE.check(steps(calls), START, [CUP])


goals = st.one_of(
    st.tuples(st.just("on"), st.sampled_from(OBJECTS), st.sampled_from(SURFACES)),
    st.tuples(st.just("delivered"), st.sampled_from(OBJECTS), st.just("user")),
    st.tuples(st.just("holding"), st.sampled_from(OBJECTS)),
    st.tuples(st.just("robot_at"), st.sampled_from(SURFACES)),
)


@given(st.lists(goals, min_size=1, max_size=3, unique_by=lambda goal: goal[1]))
def test_every_plan_passes_the_gate_and_needs_its_last_step(wanted):
    plan = search(GATE, START, wanted)
    GATE.check(plan, START, wanted)
    with pytest.raises(Failure):
        GATE.check(plan[:-1], START, wanted)


def test_a_pick_takes_only_the_object_that_was_found_and_asked_for():
    at_counter = GATE.apply(Step("move", "counter"), START)
    found = GATE.apply(Step("find", "apple"), at_counter)
    with pytest.raises(Failure, match=r"needs found\(towel\)"):
        GATE.apply(Step("pick", "towel"), found)
    with pytest.raises(Failure, match="was not asked for"):
        GATE.admit(Step("pick", "apple"), found, [CUP])


CALLS = "move::table move::counter find::cup find::apple pick::cup pick::apple place::table"


@given(st.lists(st.sampled_from(steps(CALLS)), max_size=40))
def test_no_steps_that_pass_the_gate_hold_two_things_or_stand_in_two_places(tried):
    state = START
    for step in tried:
        try:
            state = GATE.apply(step, state)
        except Failure:
            continue
        assert sum(atom[0] in ("holding", "hand_empty") for atom in state) == 1
        assert sum(atom[0] == "robot_at" for atom in state) <= 1
