"""Reading a skill's inputs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcare_core.codes import Code, Failure
from kcare_core.declaration import dump_declarations, parse_declarations
from kcare_core.home.unlisted import is_unlisted
from kcare_skills.registry import declarations, skill_named
from support.lockstep import HOME


def bind(skill, inputs):
    return skill_named(skill).declaration.bind(inputs, HOME)


@pytest.mark.parametrize(
    ("skill", "inputs", "bound"),
    [
        ("move", "table", {"place": "table"}),
        ("MOVE", "  Dining   Table@Living Room", {"place": "table"}),
        ("move", "trash_can", {"place": "trash can"}),
        ("move", "Place = user", {"place": "user"}),
        ("find", "mug @ table", {"object": "cup", "place": "table"}),
        ("find", "cup@table@living room", {"object": "cup", "place": "table"}),
        ("pick", "red bottle place=shelf", {"object": "red bottle", "place": "shelf"}),
    ],
)
def test_inputs_bind_to_the_sites_own_names(skill, inputs, bound):
    assert bind(skill, inputs) == bound


@pytest.mark.parametrize(
    ("skill", "inputs", "reason"),
    [
        ("move", "", "place is missing; valid choices: table"),
        ("move", "garden", "unknown place 'garden'; valid choices: table"),
        ("move", "table@kitchen", "unknown place"),
        ("move", "cup", "unknown place"),
        ("move", "table place=shelf", "given twice"),
        ("move", "table speed=9", "unknown parameter 'speed'; valid choices: place"),
        ("move", "x" * 501, "longer than 500"),
        ("forward", "2 kg", "wrong distance '2 kg'; valid choices: a number from -3 to 3 m"),
        ("forward", "301cm", "a number from -3 to 3 m"),
        ("forward", "0,5", "a number from -3 to 3 m"),
        ("turn", "nan", "a number from -360 to 360 deg"),
        ("movel", "1,2", "3 numbers from -1 to 1 m"),
        ("lift", "up", "valid choices: lowest, highest, home, a number"),
        ("mobile_pose", "now", "cannot read 'now'"),
        ("fly", "table", "unknown skill 'fly'; valid choices: move"),
    ],
)
def test_bad_inputs_say_what_is_valid(skill, inputs, reason):
    with pytest.raises(Failure, match=reason) as error:
        bind(skill, inputs)
    assert error.value.code is Code.BAD_INPUT


PIECES = ["cup", "table", "user", "@", ">>", "=", " ", "place", "object", "::", "\n", "(", "컵"]
PIECES += ["1", "-0.5", "1e999", "nan", ",", "cm", "°", "left", "open"]


@given(st.sampled_from(declarations()), st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_inputs_bind_to_things_of_the_right_kind_or_are_refused(skill, inputs):
    try:
        bound = skill.bind(inputs, HOME)
    except Failure as failure:
        assert failure.code is Code.BAD_INPUT
    else:
        for parameter in skill.parameters:
            assert parameter.name in bound or not parameter.required
        for parameter in (each for each in skill.parameters if each.name in bound):
            value, numbers = bound[parameter.name], parameter.numbers
            if value in dict(HOME.entries()):
                assert HOME.kind(value) in parameter.kinds
            elif "object" in parameter.kinds:
                assert is_unlisted(HOME, value)
            elif value not in parameter.words:
                assert all(numbers.least <= float(n) <= numbers.most for n in value.split(","))


def test_declarations_travel_as_data():
    assert parse_declarations(dump_declarations(declarations())) == declarations()
