"""Jobs on simulated robots, with real physics."""

import asyncio
import json
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from kcare import Jobs
from kcare.api.connecting import connect_to_robot
from kcare.jobs import evidence, node
from kcare.jobs.robot_target import RobotTarget
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.views import Belief, Beliefs
from kcare_core.config.setup import Settings, Setup
from kcare_core.tasks import race, until
from kcare_jobs.config import load_config
from kcare_jobs.store import claims, fleet
from kcare_jobs.targets.protocol import StoreFacts
from support.job_store import TERMS, configure, wait
from support.lockstep import HOME, KAAIR, changed, simulate


class Workplace:
    def __init__(self, link, target, jobs):
        self.link, self.target, self.jobs = link, target, jobs

    def work(self, drain=True):
        return node.work(load_config(), self.target, lambda _: None, drain)

    async def step(self, name):
        def running():
            return any((each.name, each.state) == (name, "running") for each in self.run.steps)

        assert await until(running, 900)

    async def truth(self):
        verdict = await self.link.call(ports.JUDGE, m.Empty())
        assert not verdict.harm
        return verdict.truth

    def story(self, number):
        return " / ".join(f"{e.status} {e.text}".strip() for e in self.jobs.events(number))


def on_robot(main, skills=(), **settings):
    async def run():
        await (
            link := connect_to_robot(setup := Setup(Settings(**settings)), [], True, True)
        ).open()
        try:
            place = Workplace(link, RobotTarget("r", link, setup, "", skills), jobs)
            await link.listen(ports.RUN_STATE, lambda run: setattr(place, "run", run))
            await place.target.listen()
            await main(place, jobs)
        finally:
            await link.close()

    configure(lease_s=600)
    with Jobs() as jobs:
        asyncio.run(run())


def test_a_job_cut_off_with_the_object_in_hand_goes_on_and_is_verified():
    async def main(place, jobs):
        jobs.add("bring me the cup")
        await race(place.work(drain=False), place.step("place"))
        assert (jobs.show(1).waits_for, jobs.show(1).robot) == ("robot", "r")
        later = {"began": 1e9}  # As if its clock had started anew since.
        jobs._store.write(lambda transaction: transaction.change(transaction.get(1), **later))
        await place.work()
        assert "cut off: its worker ended" in place.story(1) and "looks first" in place.story(1)
        assert "pick" not in [step.name for step in place.run.steps]
        job = jobs.show(1)
        assert (job.verdict, job.attempts, job.artifacts[-1]["kind"]) == ("success", 1, "jpg")
        assert ("delivered", "cup", "user") in await place.truth()

    on_robot(main)


def test_a_check_that_a_stopped_robot_cannot_begin_raises_an_alert():
    async def main(place, jobs):
        def make_late(transaction, number, minutes):
            due = transaction.now - 60 * minutes
            transaction.change(transaction.get(number), due=due, waits_for="robot")

        news = []
        await place.link.listen(ports.ALERTS, lambda heard: news.append(heard.alerts))
        await place.link.client.stop()
        assert await until(place.target.hindrances, 60)
        for text, minutes in (
            ("go to the table", 11),
            ("remind me to eat", 5),
            ("check on her", 11),
        ):
            jobs._store.write(make_late, jobs.add(text).id, minutes)
        await race(place.work(drain=False), until(lambda: news and news[-1], 300))
        assert [(each.kind, each.text.split("'")[1]) for each in news[-1]] == [
            (m.INCIDENT, "check on her")
        ]

    on_robot(main)


def test_an_urgent_job_preempts_a_drive_and_a_stop_needs_a_person():
    async def main(place, jobs):
        async def meddle():
            await place.step("move")
            await place.link.client.control("pause")  # So that it cannot arrive first.
            jobs.add("where is the cup?", priority="high")
            assert await until(lambda: jobs.show(2).ended and jobs.show(1).status == "running", 900)
            await place.step("move")
            await place.link.client.stop()
            assert await until(lambda: jobs.show(1).waits_for == "answer", 900)

        jobs.add("bring me the phone")
        await race(place.work(drain=False), meddle())
        assert "handed back: a more urgent job came" in place.story(1)
        assert ("table" in jobs.show(2).message, "stopped" in jobs.show(1).question) == (True, True)
        assert [each.code for each in place.target.hindrances()] == ["stop"]

    on_robot(main)


def test_what_it_cannot_do_is_refused_and_what_is_unclear_is_asked_and_nothing_moves(tmp_path):
    async def main(place, jobs):
        before = (await place.link.next(ports.POSE)).pose
        for text in ("wipe the counter", "bring me the apple", "bring me the bottle", "sing"):
            jobs.add(text)
        await place.work()
        wiping, heavy, bottle, singing = map(jobs.show, (1, 2, 3, 4))
        assert {wiping.status, heavy.status, singing.status} == {"rejected"}
        assert "pick" in wiping.refusal[0].expected
        assert (heavy.refusal[0].field, heavy.refusal[0].found) == ("apple", "9 kg")
        assert bottle.options == ("red bottle", "blue bottle")
        jobs.answer(3, "go to the table")
        await place.work()
        assert jobs.show(3).question == bottle.question
        jobs.answer(3, "the blue one")
        [job] = jobs._store.read(fleet.offers, fleet.Member("r", "", "simulated"))
        assert (await place.target.bid(job, StoreFacts())).objects == {"blue bottle"}
        fallen = ("expected", "cup", "floor"), ("delivered", "cup", "user")
        bid = await place.target.bid(job.model_copy(update={"goals": fallen}), StoreFacts())
        assert bid.objects == {"cup"}
        assert (await place.link.next(ports.POSE)).pose[:2] == pytest.approx(before[:2], abs=0.05)

    on_robot(
        main,
        ("Move", "find", "pick", "place"),
        site=changed(HOME, tmp_path, objects__apple__mass=9),
    )


def test_a_medicine_is_never_handed_over_twice_in_doubt_or_by_another_robot(tmp_path):
    async def main(place, jobs):
        jobs.add("bring me the cup")
        me, goals = fleet.Member("r", "", "simulated"), (("delivered", "cup", "user"),)
        job = jobs._store.write(fleet.claim, me, {"1.0": fleet.Bid(goals=goals)}, TERMS)
        jobs._store.write(claims.hand_back, job, TERMS, "a power cut", True)
        believed = place.target._ready.beliefs
        lost = [replace(b, place="") if b.name == "cup" else b for b in believed.objects]
        place.target._ready._beliefs = replace(believed, objects=tuple(lost))
        await place.work()
        assert "what became of the cup" in jobs.show(1).question
        jobs.answer(1, "done")
        jobs.add("bring me the cup")
        await place.work()
        assert (jobs.show(2).status, jobs.show(2).code) == ("rejected", Code.REFUSED)
        assert place.run.state == "idle"

    on_robot(main, site=changed(HOME, tmp_path, objects__cup__min_interval_minutes=240))


@pytest.mark.parametrize(
    ("place", "age", "source", "observed", "wrong"),
    [
        ("user", 0, "place", (), False),
        ("user", 9, "place", (), True),
        ("user", 0, "request", (), True),
        ("table", 0, "find", (), True),
        ("user", 0, "place", (("holding", "cup"),), True),
    ],
)
def test_only_what_the_robot_saw_during_the_job_is_a_success(place, age, source, observed, wrong):
    goals = [("on", "cup", "tray"), ("delivered", "cup", "user")]
    believed = Beliefs((Belief("cup", place, 100 - age, source),), ())
    assert evidence.contradicted(goals, believed, observed, 95) == (goals[1] if wrong else None)


def test_the_agent_ends_a_goal_that_is_not_renewed_and_checks_given_goals():
    async def main(rig):
        task = m.Task("x", goals=(("robot_at", "counter"),), lease_s=2.0)
        goal = await rig.bus.start(ports.RUN_TASK, task)
        for _ in range(4):
            await asyncio.sleep(1)
            (await rig.bus.call(ports.TASK_CONTROL, m.Control(goal.id, "renew"))).check()
        assert ((await goal.result()).code, rig.speed() < 0.05) == (Code.NODE_LOST, True)
        wrong = m.Task("x", goals=(("on", "table", "cup"),))
        assert (await rig.client.run(ports.RUN_TASK, wrong, 60)).code is Code.BAD_INPUT

    simulate(main)


@pytest.mark.slow
def test_two_robots_drain_one_queue_and_one_is_killed(tmp_path):
    targets = {"a": {"kind": "lockstep"}, "b": {"kind": "Lockstep", "seed": 1}}
    configure(lease_s=60, return_s=1, targets=targets)

    def worker(name):
        command = [sys.executable, "-m", "kcare", "jobs", "work", name, "--json"]
        return subprocess.Popen(command, stdout=subprocess.PIPE)

    with Jobs() as jobs, worker("a") as a, worker("b") as b:
        try:
            wait(lambda: [robot["state"] for robot in jobs.robots()] == ["idle"] * 2)
            orders = {
                "far": "go to the nightstand",
                "near": "go to the table",
                "after far": {"text": "go to the shelf", "after": "far"},
                "after near": {"text": "go to the drawer", "after": "near"},
                "free": {"text": "go to the user", "priority": "low"},
            }
            jobs.add_graph(orders)
            wait(lambda: jobs.show(1).status == "running")
            victim, survivor = (a, b) if jobs.show(1).robot == "a" else (b, a)
            victim.kill()
            wait(lambda: not jobs.list())
            survivor.send_signal(signal.SIGINT)
            assert json.loads(survivor.communicate()[0])["status"] == "succeeded"
        finally:
            a.kill(), b.kill()
        stories = [[event.status for event in jobs.events(n)] for n in range(1, 6)]
        assert [story[-1] for story in stories] == [
            "timed_out",
            "succeeded",
            "failed",
            *["succeeded"] * 2,
        ]
        assert [story.count("succeeded") for story in stories] == [0, 1, 0, 1, 1]
        assert {jobs.events(n)[-1].text for n in (1, 3)} == {"a notice is posted"}


def test_a_job_waits_out_quiet_hours_and_a_low_battery_without_holding_up_an_urgent_one(tmp_path):
    async def main(place, jobs):
        store, me = jobs._store, fleet.Member("r", "here", "simulated", lease_s=30)
        jobs.add("go to the table", priority=80)
        jobs.add("bring me the apple", priority="high")
        urgent = jobs.add("go to the table", priority=10, deadline="in 2 hours")
        offers = store.read(fleet.offers, me)
        bids = {fleet.mark(job): await place.target.bid(job, StoreFacts()) for job in offers}
        assert [bid.waits and bid.waits.code for bid in bids.values()] == ["battery", "quiet", None]
        assert store.write(fleet.claim, me, bids, TERMS).id == urgent.id
        assert [job.status.value for job in jobs.list()].count("pending") == 2

    site = changed(HOME, tmp_path, time_zone="UTC", privacy={"quiet_hours": "22-7"})
    on_robot(main, site=site, robot=changed(KAAIR, tmp_path, battery={"working_minutes": 5}))
