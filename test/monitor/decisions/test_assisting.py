"""Easing a spoken stop, for someone who has called for help."""

import pytest

from kcare_core.codes import Failure
from kcare_core.comms.safety_reasons import CALLED_OUT
from safety_monitor.kernel.stops import Stops


def stopped(*reasons, file=None):
    stops = Stops(file)
    stops.hold_for("")
    for reason in reasons:
        stops.latch(reason, mild=reason != "a button")
    return stops


@pytest.mark.parametrize(
    "reasons",
    [("a button",), (CALLED_OUT, "a bump"), ("a bump", CALLED_OUT), (CALLED_OUT, "a button")],
)
def test_no_stop_is_eased_that_anything_but_words_has_made(reasons):
    stops = stopped(*reasons)
    with pytest.raises(Failure):
        stops.assist()
    assert (bool(stops.failure), stops.assisting) == (True, False)


def test_nor_is_one_while_a_node_is_lost():
    (stops := stopped(CALLED_OUT)).hold_for("the agent node died")
    with pytest.raises(Failure):
        stops.assist()


@pytest.mark.parametrize(
    ("ending", "latched"),
    [
        (lambda stops: stops.latch("a bump"), "a bump"),
        (lambda stops: stops.hold_for("the agent node died"), CALLED_OUT),
        (Stops.reset, ""),
    ],
)
def test_an_eased_stop_ends_at_the_next_stop_hold_or_reset(ending, latched):
    (stops := stopped(CALLED_OUT, CALLED_OUT)).assist()
    assert (stops.failure, stops.assisting) == (None, True)
    ending(stops)
    assert (stops.latched, stops.assisting) == (latched, False)


def test_a_monitor_that_is_restarted_meanwhile_is_stopped(tmp_path):
    (stops := stopped(CALLED_OUT, file=tmp_path / "stop")).assist()
    stops.save()
    assert Stops(tmp_path / "stop").latched == CALLED_OUT
