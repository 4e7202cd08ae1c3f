"""What `keep_days` erases from the job store, and what it must leave."""

from kcare_jobs.channels.inbox import hear
from kcare_jobs.store import notices, queue
from kcare_jobs.store.expiry import expire
from kcare_jobs.store.transaction import Transaction
from support.job_store import ABSENT

DAY_S = 86_400


def left(job_store, days=2):
    job_store.store.write(expire, days)
    ids = sorted(job.id for job in job_store.list(ended=True))
    assert {event.job for event in job_store.store.read(Transaction.events, None)} == {*ids}
    return ids


def test_only_what_ended_long_enough_ago_goes(job_store):
    for _ in range(2):
        job_store.add("go to the table")
        job_store.do()
        job_store.pass_time(DAY_S)
    job_store.add("go to the shelf")
    job_store.pass_time(60)
    assert left(job_store) == [2, 3]
    job_store.pass_time(9 * DAY_S)
    assert left(job_store) == [3]


def test_no_number_is_given_twice(job_store):
    first, second = job_store.add("go to the table"), job_store.add("go to the shelf")
    job_store.cancel(second.id)
    job_store.cancel(first.id)
    last = job_store.store.read(queue.last_event)
    job_store.pass_time(9 * DAY_S)
    left(job_store)
    assert job_store.add("go to the table").id == 3
    assert job_store.store.read(Transaction.events, 3)[0].id > last


def test_a_chain_stays_until_all_of_it_is_over(job_store):
    job_store.add("go to the table", otherwise=["go to the shelf"])
    job_store.add("go to the counter", after=[1])
    job_store.do(ABSENT), job_store.do()
    job_store.pass_time(9 * DAY_S)
    job_store.add("go to the table", priority="low")
    assert left(job_store) == [1, 2, 3, 4]
    assert job_store.do() == 2
    job_store.pass_time(3 * DAY_S)
    job_store.do()
    assert left(job_store) == [4]
    assert not job_store.store.read(Transaction.rows, "links")


def test_a_routine_outlasts_its_runs(job_store):
    job_store.add("go to the table", every="day at 06:10")
    for _ in range(5):
        job_store.pass_time(600)
        job_store.do()
        job_store.pass_time(DAY_S - 600)
    assert left(job_store) == [1, 5, 6]


def test_a_notice_stays_until_it_is_sent_and_a_reply_goes(job_store):
    job_store.store.write(notices.post, "sent", "")
    job_store.store.write(notices.sent, job_store.store.write(notices.take, [notices.EVERYONE]))
    job_store.store.write(notices.post, "waiting", "")
    hear(job_store, "telegram:1", "1", "list")
    job_store.now += 3 * DAY_S
    hear(job_store, "telegram:1", "2", "list")
    left(job_store)
    assert job_store.notices() == ["waiting "]
    assert [row["key"] for row in job_store.store.read(Transaction.rows, "messages")] == [
        "telegram:1/2"
    ]
