"""What `keep_days` erases from the job store, and what it must leave."""

from kcare_jobs.channels.inbox import hear
from kcare_jobs.store import notices, queue
from kcare_jobs.store.expiry import expire
from kcare_jobs.store.transaction import Transaction
from support.job_store import ABSENT

DAY_S = 86_400


def left(office, days=2):
    office.store.write(expire, days)
    ids = sorted(job.id for job in office.list(ended=True))
    assert {event.job for event in office.store.read(Transaction.events, None)} == {*ids}
    return ids


def test_only_what_ended_long_enough_ago_goes(office):
    for _ in range(2):
        office.add("go to the table")
        office.do()
        office.pass_time(DAY_S)
    office.add("go to the shelf")
    office.pass_time(60)
    assert left(office) == [2, 3]
    office.pass_time(9 * DAY_S)
    assert left(office) == [3]


def test_no_number_is_given_twice(office):
    first, second = office.add("go to the table"), office.add("go to the shelf")
    office.cancel(second.id)
    office.cancel(first.id)
    last = office.store.read(queue.last_event)
    office.pass_time(9 * DAY_S)
    left(office)
    assert office.add("go to the table").id == 3
    assert office.store.read(Transaction.events, 3)[0].id > last


def test_a_chain_stays_until_all_of_it_is_over(office):
    office.add("go to the table", otherwise=["go to the shelf"])
    office.add("go to the counter", after=[1])
    office.do(ABSENT), office.do()
    office.pass_time(9 * DAY_S)
    office.add("go to the table", priority="low")
    assert left(office) == [1, 2, 3, 4]
    assert office.do() == 2
    office.pass_time(3 * DAY_S)
    office.do()
    assert left(office) == [4]
    assert not office.store.read(Transaction.rows, "links")


def test_a_routine_outlasts_its_runs(office):
    office.add("go to the table", every="day at 06:10")
    for _ in range(5):
        office.pass_time(600)
        office.do()
        office.pass_time(DAY_S - 600)
    assert left(office) == [1, 5, 6]


def test_a_notice_stays_until_it_is_sent_and_a_reply_goes(office):
    office.store.write(notices.post, "sent", "")
    office.store.write(notices.sent, office.store.write(notices.take, [notices.EVERYONE]))
    office.store.write(notices.post, "waiting", "")
    hear(office, "telegram:1", "1", "list")
    office.now += 3 * DAY_S
    hear(office, "telegram:1", "2", "list")
    left(office)
    assert office.notices() == ["waiting "]
    assert [row["key"] for row in office.store.read(Transaction.rows, "messages")] == [
        "telegram:1/2"
    ]
