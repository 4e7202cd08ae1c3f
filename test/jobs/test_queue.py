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


def test_jobs_go_by_priority_and_then_by_age_and_each_add_is_a_new_job(job_store):
    for priority in ("normal", "LOW", 99, "normal"):
        job_store.add("bring me the cup", priority=priority)
    assert [job_store.do() for _ in range(4)] == [3, 1, 4, 2]
    assert (job_store.claim(), job_store.list(), job_store.show(1).verdict) == (None, [], "success")


def test_a_key_adds_once_and_is_refused_for_another_order(job_store):
    assert job_store.add("a", key="k").id == job_store.add("a", key="k").id
    with pytest.raises(Failure, match="another order"):
        job_store.add("b", key="k")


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
def test_a_bad_order_is_named_and_adds_nothing(job_store, text, options, named):
    with pytest.raises(Failure, match=named):
        job_store.add(text, **options)
    assert not job_store.list(ended=True)


def test_text_stays_text(job_store):
    text = "'); DROP TABLE jobs; -- %s :x 약통 💊"
    assert job_store.show(job_store.add(text).id).text == text
    assert job_store.add("a\udc80").text == "a?"


def test_a_graph_runs_in_order_and_a_cycle_adds_nothing(job_store):
    with pytest.raises(Failure, match="a cycle: a needs b needs a"):
        job_store.add_graph(
            {"c": "z", "a": {"text": "x", "after": "B"}, "b": {"text": "y", "after": "a"}}
        )
    added = job_store.add_graph(
        {"last": {"text": "x", "after": ["a", "b"], "priority": 99}, "a": "y", "b": "z"}
    )
    assert [job_store.do() for _ in added] == [added[name].id for name in ("a", "b", "last")]


def test_a_failure_ends_a_long_chain_with_the_reason_and_a_retry_brings_it_back(job_store):
    job_store.add_graph(
        {"0": "x"} | {f"{n}": {"text": "x", "after": f"{n - 1}"} for n in range(1, 60)}
    )
    job_store.do(ABSENT)
    assert set(job_store.states()) == {"failed"}
    assert job_store.show(60).message == "job 1 ended as failed: It is not there."
    assert job_store.add("late", after=1).status is Status.FAILED
    with pytest.raises(Failure, match="needs job 1"):
        job_store.retry(2)
    job_store.retry(1)
    assert job_store.states() == ["robot", *["jobs"] * 60]


def test_retries_come_first_then_each_fallback_and_then_a_person(job_store):
    job_store.add("bring x, otherwise bring y, otherwise ask the carer", retries=1)
    job_store.add("then this", after=1)
    for number in (1, 1, 3, 3):
        assert job_store.do(ABSENT) == number
        job_store.pass_time(claims.RETRY_AFTER_S)
    assert job_store.states() == ["replanned", "jobs", "answer"]
    assert (job_store.show(1).verdict, job_store.show(2).after) == ("replan", (3,))
    assert "answer 3 retry|done|cancel" in job_store.notices()[-1]
    with pytest.raises(Failure, match="retry, done, cancel"):
        job_store.answer(3, "maybe")
    job_store.answer(3, " 완료 ")
    assert job_store.states() == ["replanned", "robot", "succeeded"]


def test_a_job_starts_between_its_time_and_its_deadline(job_store):
    job_store.add("x", at="7:00", deadline="7:10", otherwise="y")
    assert not job_store.claim()
    job_store.pass_time(3600)
    assert job_store.states() == ["robot"]
    job_store.pass_time(601)
    assert (job_store.states(), "deadline passed" in job_store.notices()[-1]) == (
        ["timed_out"],
        True,
    )


def test_a_held_job_is_cancelled_only_once_its_robot_says_so(job_store):
    job_store.add("x", retries=3, otherwise="y"), job_store.add("y", after=1)
    job = job_store.start()
    assert job_store.cancel(1).status is Status.CANCELLING
    assert job_store.store.write(claims.advance, job, Status.VERIFYING).status is Status.CANCELLING
    job_store.finish(job, ABSENT)
    assert (job_store.states(), job_store.notices()) == (["cancelled"] * 2, [])


def test_what_was_not_begun_is_handed_back_and_the_old_holder_is_shut_out(job_store):
    job_store.add("x")
    old = job_store.claim(bid=CUP)
    job_store.pass_time(31)
    assert job_store.claim(job_store.robot("b"), CUP).id == 1
    with pytest.raises(LeaseLost):
        job_store.finish(old)


def test_what_was_begun_waits_for_its_own_robot_and_keeps_its_object(job_store):
    job_store.add("x"), job_store.add("y")
    job_store.start(bid=CUP)
    job_store.pass_time(31)
    assert not job_store.claim(job_store.robot("b", state="busy"), CUP)
    assert job_store.start(bid=CUP).cuts == 1
    job_store.pass_time(31)
    job_store.pass_time(301)
    assert (job_store.show(1).status, job_store.show(1).code) == (Status.TIMED_OUT, Code.NODE_LOST)
    assert any("has not come back" in each for each in job_store.notices())
    assert job_store.claim(job_store.robot("b"), CUP).id == 2


def test_a_retry_after_a_question_stays_with_the_robot_that_may_hold_the_object(job_store):
    job_store.add("x")
    job_store.store.write(claims.ask_person, job_store.start(bid=CUP), "It was stopped.")
    job_store.answer(1, "Try again")
    job_store.pass_time(1)
    assert (job_store.claim(job_store.robot("b"), CUP), job_store.claim(bid=CUP).id) == (None, 1)


def test_a_job_that_keeps_killing_its_worker_goes_to_a_person(job_store):
    job_store.add("x")
    for _ in range(claims.MAX_CUTS):
        job_store.start(me := job_store.robot())
        job_store.store.write(fleet.join, me, TERMS)
    assert job_store.states() == ["answer"]


def test_a_lease_from_before_the_clock_was_set_back_lapses(job_store):
    job_store.add("x")
    job_store.claim()
    job_store.pass_time(-1e9)
    assert job_store.states() == ["robot"]


def test_the_nearest_idle_robot_gets_it_unless_it_does_not_take_it(job_store):
    job_store.add("x"), job_store.add("y")
    far, bid = job_store.robot("far"), Bid(distance_m=5)
    job_store.robot("near")
    assert not job_store.claim(far, bid), "the other has not bid yet"
    job_store.robot("near", bids={"1.0": 1.0, "2.0": 1.0})
    assert job_store.claim(far, bid).id == 2
    assert not job_store.claim(far, bid)
    assert job_store.claim(far, bid, overdue=["1.0"]).id == 1


def test_a_job_is_rejected_only_when_no_robot_can_do_it(job_store):
    job_store.add("x")
    why = Refusal(code="skills", field="f", expected="e", found="g", fix="h")
    cannot = Bid(code=Code.REFUSED, message="no", refusal=(why,))
    job_store.robot("b", state="busy")
    assert (job_store.claim(bid=cannot), job_store.states()) == (None, ["robot"])
    job_store.robot("b", bids={"1.0": None})
    job_store.claim(bid=cannot)
    assert (job_store.states(), job_store.show(1).refusal) == (["rejected"], (why,))


def test_beside_a_real_robot_a_simulator_takes_only_what_names_it(job_store):
    job_store.robot("real", state="gone")
    simulator = job_store.robot("sim", "simulated")
    job_store.add("x"), job_store.add("y", target="SIM")
    assert (job_store.claim(simulator).id, job_store.claim(simulator)) == (2, None)


def test_two_machines_cannot_work_under_one_name(job_store):
    job_store.robot("a")
    with pytest.raises(ConfigError, match="works as 'a' already"):
        job_store.store.write(fleet.join, fleet.Member("a", "there", "real"), TERMS)


def test_the_whole_fleet_knows_when_an_object_was_handed_over(job_store):
    job_store.add("x")
    job_store.finish(job_store.start(bid=CUP))
    job_store.pass_time(150)
    assert job_store.store.read(fleet.handed) == (("handed", "cup", "2"),)


def test_parts_run_in_turn_and_a_retry_does_not_repeat_one(job_store):
    job_store.add("x")
    job_store.claim(bid=IN_PARTS)
    assert (job_store.do(), job_store.do(ABSENT)) == (2, 3)
    assert (job_store.states(), len(job_store.notices())) == (
        ["failed", "succeeded", "failed", "failed"],
        1,
    )
    job_store.retry(1)
    held = job_store.start()
    assert job_store.cancel(1).status is Status.CANCELLING
    job_store.finish(held, ABSENT)
    assert job_store.states() == ["cancelled", "succeeded", "cancelled", "cancelled"]
    job_store.retry(4)
    assert (job_store.do(), job_store.do(), set(job_store.states())) == (3, 4, {"succeeded"})


def test_a_part_and_a_fallback_keep_their_job_s_place_in_the_queue(job_store):
    job_store.add("x", otherwise="z")
    job_store.pass_time(1)
    job_store.add("y")
    job_store.claim(bid=IN_PARTS)
    assert [job_store.do(), job_store.do(ABSENT), job_store.do(), job_store.do()] == [3, 4, 6, 2]


def test_only_a_more_urgent_job_that_no_idle_robot_can_do_preempts(job_store):
    job_store.add("x")
    job = job_store.start(me := job_store.robot())

    def wanted():
        return job_store.store.read(fleet.wanted_elsewhere, me, job, {"2.0": Bid(), "3.0": Bid()})

    job_store.add("y")
    assert not wanted()
    job_store.add("z", priority="high")
    assert wanted()
    job_store.robot("b")
    assert not wanted()
