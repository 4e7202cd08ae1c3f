"""The life of a job in the store."""

import pytest

from kcare import Failure
from kcare_core.codes import Code, ConfigError
from kcare_jobs.model import Refusal, Status
from kcare_jobs.store import claims, fleet
from kcare_jobs.store.claims import LeaseLost
from kcare_jobs.store.fleet import Bid, JobPart
from support.job_store import ABSENT, TERMS

CUP = Bid(objects=frozenset({"cup"}), goals=(("delivered", "cup", "user"),))
IN_PARTS = Bid(parts=tuple(JobPart(name, (("wiped", name),)) for name in "xyz"))


def test_jobs_go_by_priority_and_then_by_age_and_each_add_is_a_new_job(office):
    for priority in ("normal", "LOW", 99, "normal"):
        office.add("bring me the cup", priority=priority)
    assert [office.do() for _ in range(4)] == [3, 1, 4, 2]
    assert (office.claim(), office.list(), office.show(1).verdict) == (None, [], "success")


def test_a_key_adds_once_and_is_refused_for_another_order(office):
    assert office.add("a", key="k").id == office.add("a", key="k").id
    with pytest.raises(Failure, match="another order"):
        office.add("b", key="k")


@pytest.mark.parametrize(
    ("text", "options", "named"),
    [
        (" ", {}, "text"),
        ("a\0", {}, "NUL"),
        ("a" * 2001, {}, "2000"),
        ("a", {"priority": "urgent"}, "priority"),
        ("a", {"after": 7}, "no job 7"),
        ("a", {"target": "mars"}, "unknown 'mars'"),
        ("a", {"retrys": 1}, "unknown key"),
        ("a", {"timeout_s": float("nan")}, "timeout_s"),
        ("a", {"at": "9:00", "deadline": "8:00"}, "before the job can start"),
        ("help! I fell", {}, "cannot wait"),
        ("call 112", {}, "cannot wait"),
    ],
)
def test_a_bad_order_is_named_and_adds_nothing(office, text, options, named):
    with pytest.raises(Failure, match=named):
        office.add(text, **options)
    assert not office.list(ended=True)


def test_text_stays_text(office):
    text = "'); DROP TABLE jobs; -- %s :x 약통 💊"
    assert office.show(office.add(text).id).text == text
    assert office.add("a\udc80").text == "a?"


def test_a_graph_runs_in_order_and_a_cycle_adds_nothing(office):
    with pytest.raises(Failure, match="a cycle: a needs b needs a"):
        office.add_graph(
            {"c": "z", "a": {"text": "x", "after": "B"}, "b": {"text": "y", "after": "a"}}
        )
    added = office.add_graph(
        {"last": {"text": "x", "after": ["a", "b"], "priority": 99}, "a": "y", "b": "z"}
    )
    assert [office.do() for _ in added] == [added[name].id for name in ("a", "b", "last")]


def test_a_failure_ends_a_long_chain_with_the_reason_and_a_retry_brings_it_back(office):
    office.add_graph(
        {"0": "x"} | {f"{n}": {"text": "x", "after": f"{n - 1}"} for n in range(1, 60)}
    )
    office.do(ABSENT)
    assert set(office.states()) == {"failed"}
    assert office.show(60).message == "job 1 ended as failed: It is not there."
    assert office.add("late", after=1).status is Status.FAILED
    with pytest.raises(Failure, match="needs job 1"):
        office.retry(2)
    office.retry(1)
    assert office.states() == ["robot", *["jobs"] * 60]


def test_retries_come_first_then_each_fallback_and_then_a_person(office):
    office.add("bring x, otherwise bring y, otherwise ask the carer", retries=1)
    office.add("then this", after=1)
    for number in (1, 1, 3, 3):
        assert office.do(ABSENT) == number
        office.pass_time(claims.RETRY_AFTER_S)
    assert office.states() == ["replanned", "jobs", "answer"]
    assert (office.show(1).verdict, office.show(2).after) == ("replan", (3,))
    assert "answer 3 retry|done|cancel" in office.notices()[-1]
    with pytest.raises(Failure, match="retry, done, cancel"):
        office.answer(3, "maybe")
    office.answer(3, " 완료 ")
    assert office.states() == ["replanned", "robot", "succeeded"]


def test_a_job_starts_between_its_time_and_its_deadline(office):
    office.add("x", at="7:00", deadline="7:10", otherwise="y")
    assert not office.claim()
    office.pass_time(3600)
    assert office.states() == ["robot"]
    office.pass_time(601)
    assert (office.states(), "deadline passed" in office.notices()[-1]) == (["timed_out"], True)


def test_a_held_job_is_cancelled_only_once_its_robot_says_so(office):
    office.add("x", retries=3, otherwise="y"), office.add("y", after=1)
    job = office.start()
    assert office.cancel(1).status is Status.CANCELLING
    assert office.store.write(claims.advance, job, Status.VERIFYING).status is Status.CANCELLING
    office.finish(job, ABSENT)
    assert (office.states(), office.notices()) == (["cancelled"] * 2, [])


def test_what_was_not_begun_is_handed_back_and_the_old_holder_is_shut_out(office):
    office.add("x")
    old = office.claim(bid=CUP)
    office.pass_time(31)
    assert office.claim(office.robot("b"), CUP).id == 1
    with pytest.raises(LeaseLost):
        office.finish(old)


def test_what_was_begun_waits_for_its_own_robot_and_keeps_its_object(office):
    office.add("x"), office.add("y")
    office.start(bid=CUP)
    office.pass_time(31)
    assert not office.claim(office.robot("b", state="busy"), CUP)
    assert office.start(bid=CUP).cuts == 1
    office.pass_time(31)
    office.pass_time(301)
    assert (office.show(1).status, office.show(1).code) == (Status.TIMED_OUT, Code.NODE_LOST)
    assert any("has not come back" in each for each in office.notices())
    assert office.claim(office.robot("b"), CUP).id == 2


def test_a_retry_after_a_question_stays_with_the_robot_that_may_hold_the_object(office):
    office.add("x")
    office.store.write(claims.consult, office.start(bid=CUP), "It was stopped.")
    office.answer(1, "Try again")
    office.pass_time(1)
    assert (office.claim(office.robot("b"), CUP), office.claim(bid=CUP).id) == (None, 1)


def test_a_job_that_keeps_killing_its_worker_goes_to_a_person(office):
    office.add("x")
    for _ in range(claims.MAX_CUTS):
        office.start(me := office.robot())
        office.store.write(fleet.join, me, TERMS)
    assert office.states() == ["answer"]


def test_a_lease_from_before_the_clock_was_set_back_lapses(office):
    office.add("x")
    office.claim()
    office.pass_time(-1e9)
    assert office.states() == ["robot"]


def test_the_nearest_idle_robot_gets_it_unless_it_does_not_take_it(office):
    office.add("x"), office.add("y")
    far, bid = office.robot("far"), Bid(distance_m=5)
    office.robot("near")
    assert not office.claim(far, bid), "the other has not bid yet"
    office.robot("near", bids={"1.0": 1.0, "2.0": 1.0})
    assert office.claim(far, bid).id == 2
    assert not office.claim(far, bid)
    assert office.claim(far, bid, overdue=["1.0"]).id == 1


def test_a_job_is_rejected_only_when_no_robot_can_do_it(office):
    office.add("x")
    why = Refusal(code="skills", field="f", expected="e", found="g", fix="h")
    cannot = Bid(code=Code.REFUSED, message="no", refusal=(why,))
    office.robot("b", state="busy")
    assert (office.claim(bid=cannot), office.states()) == (None, ["robot"])
    office.robot("b", bids={"1.0": None})
    office.claim(bid=cannot)
    assert (office.states(), office.show(1).refusal) == (["rejected"], (why,))


def test_beside_a_real_robot_a_simulator_takes_only_what_names_it(office):
    office.robot("real", state="gone")
    simulator = office.robot("sim", "simulated")
    office.add("x"), office.add("y", target="SIM")
    assert (office.claim(simulator).id, office.claim(simulator)) == (2, None)


def test_two_machines_cannot_work_under_one_name(office):
    office.robot("a")
    with pytest.raises(ConfigError, match="works as 'a' already"):
        office.store.write(fleet.join, fleet.Member("a", "there", "real"), TERMS)


def test_the_whole_fleet_knows_when_an_object_was_handed_over(office):
    office.add("x")
    office.finish(office.start(bid=CUP))
    office.pass_time(150)
    assert office.store.read(fleet.handed) == (("handed", "cup", "2"),)


def test_parts_run_in_turn_and_a_retry_does_not_repeat_one(office):
    office.add("x")
    office.claim(bid=IN_PARTS)
    assert (office.do(), office.do(ABSENT)) == (2, 3)
    assert (office.states(), len(office.notices())) == (
        ["failed", "succeeded", "failed", "failed"],
        1,
    )
    office.retry(1)
    held = office.start()
    assert office.cancel(1).status is Status.CANCELLING
    office.finish(held, ABSENT)
    assert office.states() == ["cancelled", "succeeded", "cancelled", "cancelled"]
    office.retry(4)
    assert (office.do(), office.do(), set(office.states())) == (3, 4, {"succeeded"})


def test_a_part_and_a_fallback_keep_their_job_s_place_in_the_queue(office):
    office.add("x", otherwise="z")
    office.pass_time(1)
    office.add("y")
    office.claim(bid=IN_PARTS)
    assert [office.do(), office.do(ABSENT), office.do(), office.do()] == [3, 4, 6, 2]


def test_only_a_more_urgent_job_that_no_idle_robot_can_do_preempts(office):
    office.add("x")
    job = office.start(me := office.robot())

    def wanted():
        return office.store.read(fleet.wanted_elsewhere, me, job, {"2.0": Bid(), "3.0": Bid()})

    office.add("y")
    assert not wanted()
    office.add("z", priority="high")
    assert wanted()
    office.robot("b")
    assert not wanted()
