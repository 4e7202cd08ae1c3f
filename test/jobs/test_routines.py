"""Plain times, and routines on a virtual clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kcare import Failure
from kcare_jobs.formatting import confirmation_text
from kcare_jobs.model import Order
from kcare_jobs.parsing.orders import parse_order
from kcare_jobs.parsing.parts import parts_of
from kcare_jobs.routines import next_run
from kcare_jobs.store import fleet
from support.job_store import VirtualJobStore, stamp
from support.lockstep import HOME, changed

BERLIN, MONDAY = "Europe/Berlin", stamp("2027-01-04 06:00")


def read(text, **options):
    return parse_order(Order(text=text, **options), "UTC", MONDAY, 1800)


@pytest.mark.parametrize(
    ("said", "schedule"),
    [
        ("Every day at eight, {}, and tell me if that fails", "0 8 * * *"),
        ("{} every day at 8:30 pm.", "30 20 * * *"),
        ("  EVERY  MORNING AT half past seven {}", "30 7 * * *"),
        ("daily at 8 am and 8 pm: {}", "0 8 * * *;0 20 * * *"),
        ("At noon, {} every day", "0 12 * * *"),
        ("every day {} at 9", "0 9 * * *"),
        ("every night at 11, {}", "0 23 * * *"),
        ("every day at 12 am {}", "0 0 * * *"),
        ("on weekdays at 06:15 {}", "15 6 * * 1,2,3,4,5"),
        ("{} on Mondays and Thursdays at 9 o'clock", "0 9 * * 1,4"),
        ("every 15 minutes {}", "*/15 * * * *"),
        ("{} every two hours", "0 */2 * * *"),
        ("매일 아침 여덟 시에 {}, 실패하면 알려줘", "0 8 * * *"),
        ("매주 월요일 오후 3시 반에 {}", "30 15 * * 1"),
        ("30분마다 {}", "*/30 * * * *"),
        ("Mỗi ngày lúc 8 giờ tối, {}, báo cho tôi nếu thất bại", "0 20 * * *"),
        ("{} lúc 7h30 sáng hàng ngày", "30 7 * * *"),
        ("every day at 9 and 1 pm {}", "0 9 * * *;0 13 * * *"),
        ("매일 9시와 오후 1시에 {}", "0 9 * * *;0 13 * * *"),
        ("{} every day at 8, 12 and 6 pm, please", "0 8 * * *;0 12 * * *;0 18 * * *"),
        ("every evening at 7 and 9 {}", "0 19 * * *;0 21 * * *"),
        ("every morning and evening at 8 {}", "0 8 * * *;0 20 * * *"),
        ("on weekdays at 7 and weekends at 9 {}", "0 7 * * 1,2,3,4,5;0 9 * * 6,0"),
        ("{} at 7 on weekdays and at 9 at weekends", "0 7 * * 1,2,3,4,5;0 9 * * 6,0"),
        ("every Monday at 8 am and Thursday at 6 pm, {}", "0 8 * * 1;0 18 * * 4"),
        ("every day at 8 except Sunday {}", "0 8 * * 1,2,3,4,5,6"),
        ("일요일 빼고 매일 낮 12시에 {}", "0 12 * * 1,2,3,4,5,6"),
        ("{} Monday to Friday at 8", "0 8 * * 1,2,3,4,5"),
        ("on Fridays {} at 8", "0 8 * * 5"),
        ("월수금 아침 8시에 {}", "0 8 * * 1,3,5"),
        ("{} từ thứ hai đến thứ sáu lúc 1 giờ trưa", "0 13 * * 1,2,3,4,5"),
    ],
)
def test_a_routine_is_read_from_its_words(said, schedule):
    fields = read(said.format("bring the pill box"))
    assert (fields["text"], fields["schedule"]) == ("bring the pill box", schedule)


@pytest.mark.parametrize(
    ("said", "due"),
    [
        ("at 9, {}", "2027-01-04 09:00"),
        ("{} at 5:30 am", "2027-01-05 05:30"),
        ("tomorrow at 6 pm {}", "2027-01-05 18:00"),
        ("{} in ten minutes", "2027-01-04 06:10"),
        ("on Friday at 10 {}", "2027-01-08 10:00"),
        ("내일 저녁 7시에 {}", "2027-01-05 19:00"),
        ("{} next Monday at 9 am", "2027-01-11 09:00"),
        ("다음 주 화요일 오전 9시에 {}", "2027-01-12 09:00"),
        ("{} on 5 January at 9 am", "2027-01-05 09:00"),
        ("on March 3rd at noon {}", "2027-03-03 12:00"),
        ("2월 1일 9시에 {}", "2027-02-01 09:00"),
        ("{} ngày 2 tháng 1 lúc 9 giờ", "2028-01-02 09:00"),
        ("{} around six pm", "2027-01-04 18:00"),
    ],
)
def test_one_time_is_read_and_is_not_kept_for_hours(said, due):
    fields = read(said.format("wipe the table"))
    assert (fields["text"], fields["due"], fields["deadline"]) == (
        "wipe the table",
        stamp(due),
        stamp(due) + 1800,
    )


@pytest.mark.parametrize(
    "text",
    [
        "two bottles to the table",
        "each bottle goes on the shelf",
        "bring me the morning paper",
        "put the phone on the night stand",
        "this cup goes in the bin",
        "errand 112",
        "bring me the Sunday paper",
        "수건 가져다줘",
        "한 개 가져다줘",
        "mang hai chai cho tôi",
    ],
)
def test_a_request_with_no_time_is_left_as_it_is(text):
    assert (read(text)["text"], read(text)["due"]) == (text, None)


@pytest.mark.parametrize(
    ("text", "options", "named"),
    [
        ("every day at two bring it", {}, "by day or by night"),
        ("every day bring it", {}, "cannot read"),
        ("every other day at 8 bring it", {}, "cannot read"),
        ("bring it at 8 every second Tuesday", {}, "cannot read"),
        ("bring it tomorrow", {}, "cannot read"),
        ("bring it every week at 8", {}, "which day"),
        ("every day at 7 and 9 pm bring it", {}, "am or pm to each"),
        ("bring me my pills around six", {}, "by day or by night"),
        ("bring it before 6 pm", {}, "cannot read"),
        ("bring it at a quarter to 9 pm", {}, "cannot read"),
        ("every day at 8 for two weeks bring it", {}, "cannot read"),
        ("every day at 8 until Friday bring it", {}, "cannot read"),
        ("every day at 8 except Sunday at 9 bring it", {}, "left out"),
        ("bring it on 30 February at 9", {}, "does not come"),
        ("bring it on Friday 5 January at 9", {}, "does not come"),
        ("bring it", {"at": "9999-12-31 23:59"}, "years away"),
        ("at 25:00 bring it", {}, "no such time"),
        ("every 7 minutes bring it", {}, "evenly"),
        ("today at 5 am bring it", {}, "has passed"),
        ("every day at 8", {}, "what to do"),
        ("at 8 bring it", {"every": "day at 9"}, "once"),
        ("bring it", {"every": "0 8 30 2 *"}, "every"),
        ("bring it", {"every": "61 * * * *"}, "every"),
        ("bring it", {"at": "2020-01-01 08:00"}, "has passed"),
    ],
)
def test_a_time_that_is_not_plain_is_refused_and_never_taken_for_now(text, options, named):
    with pytest.raises(Failure, match=named):
        read(text, **options)


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("약통을 매일 아침 8시에 가져다줘", "약통을 가져다줘"),
        ("매일 8시에 아침약 가져다줘", "아침약 가져다줘"),
        ("turn the light on at 8 every day", "turn the light on"),
    ],
)
def test_a_time_takes_none_of_the_requests_words(said, text):
    assert (read(said)["text"], read(said)["schedule"]) == (text, "0 8 * * *")


DAY_NAMES = {
    "en": "Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday",
    "ko": "월요일,화요일,수요일,목요일,금요일,토요일,일요일",
    "vi": "thứ hai,thứ ba,thứ tư,thứ năm,thứ sáu,thứ bảy,chủ nhật",
}
FORMS = {
    "en": ("every {} at {}", " and ", "{h}:{m:02} {p}", ("am", "pm"), "{} to {}"),
    "ko": ("매주 {} {}에", ", ", "{p} {h}시 {m}분", ("오전", "오후"), "{}부터 {}까지"),
    "vi": ("mỗi {} lúc {}", " và ", "{h} giờ {m} phút {p}", ("sáng", "chiều"), "{} đến {}"),
}
GROUP = st.tuples(
    st.sets(st.integers(0, 6), min_size=1),
    st.sets(st.tuples(st.integers(0, 23), st.integers(0, 59)), min_size=1, max_size=3),
)


def printed(language, days, clocks, exact):
    form, joint, clock, periods, span = FORMS[language]
    names = [DAY_NAMES[language].split(",")[day] for day in sorted(days)]
    unbroken = len(days) == max(days) - min(days) + 1 > 2
    times = (
        f"{h:02}:{m:02}" if exact else clock.format(h=h % 12 or 12, m=m, p=periods[h >= 12])
        for h, m in clocks
    )
    return form.format(
        span.format(names[0], names[-1]) if unbroken else joint.join(names), joint.join(times)
    )


@settings(max_examples=300)
@given(
    st.sampled_from([*FORMS]), st.lists(GROUP, min_size=1, max_size=2), st.booleans(), st.booleans()
)
def test_a_schedule_that_is_printed_as_words_is_read_back(language, groups, exact, first):
    words = FORMS[language][1].join(printed(language, *group, exact) for group in groups)
    fields, runs = read(f"{words} bring it" if first else f"bring it {words}"), set()
    for minute, hour, *_, days in map(str.split, fields["schedule"].split(";")):
        listed = range(7) if days == "*" else map(int, days.split(","))
        runs |= {((day - 1) % 7, (int(hour), int(minute))) for day in listed}
    wanted = {(day, clock) for days, clocks in groups for day in days for clock in clocks}
    assert (fields["text"], runs) == ("bring it", wanted)


def test_the_reply_reads_a_schedule_back_with_its_zone(tmp_path):
    with VirtualJobStore(site=changed(HOME, tmp_path, time_zone="europe/berlin")) as job_store:
        reply = confirmation_text(job_store.add("bring the pill box on Mondays at 9 and 1 pm"))
    assert reply.endswith("(Europe/Berlin). It runs at 09:00 on Monday, and at 13:00 on Monday.")


def test_a_routine_that_asks_for_nothing_is_refused(job_store):
    with pytest.raises(Failure, match="could never run"):
        job_store.add("every day at 8, asdf")


def test_a_cancelled_routine_takes_its_waiting_run_with_it(job_store):
    job_store.add("bring the pill box", every="day at 8")
    job_store.pass_time(2 * 3600 + 60)
    job_store.cancel(1)
    assert job_store.states() == ["cancelled", "cancelled"]


def test_a_routine_comes_back_from_a_clock_that_was_a_year_ahead(job_store):
    job_store.add("bring the pill box", every="day at 8")
    for days in (365, -365):
        job_store.pass_time(days * 86400)
    assert job_store.show(1).due == stamp("2027-01-04 08:00")


WORDS = "every day at 8 08:30 pm and , in minutes 0 99 otherwise"
WORDS += " 매일 시 giờ noon half past tomorrow monday cup ٣"
WORDS += " except 빼고 to may 31 next week on 월수금 morning weekends 1월 2일 2027-02-30"


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=8),
    st.sampled_from(["text", "at", "every"]),
)
def test_any_words_give_a_future_time_or_a_message(words, where):
    try:
        fields = read(**{"text": "x", where: " ".join(words)})
    except Failure as failure:
        assert failure.message
    else:
        assert fields["due"] is None or fields["due"] >= MONDAY


@pytest.mark.parametrize(
    ("start", "every", "runs"),
    [
        ("2027-03-27", "day at 8", ["27 08:00+0100", "28 08:00+0200", "29 08:00+0200"]),
        ("2027-03-27", "day at 02:30", ["27 02:30+0100", "28 03:00+0200", "29 02:30+0200"]),
        ("2027-10-30", "day at 8", ["30 08:00+0200", "31 08:00+0100", "01 08:00+0100"]),
        ("2027-10-30", "30 2 * * *", ["30 02:30+0200", "31 02:30+0200", "01 02:30+0100"]),
    ],
)
def test_a_routine_runs_once_a_day_across_each_change_of_the_clocks(tmp_path, start, every, runs):
    with VirtualJobStore(site=changed(HOME, tmp_path, time_zone="europe/berlin")) as job_store:
        job_store.now, fired = stamp(start, BERLIN), []
        job_store.add("bring the pill box", every=every)
        for _ in range(66 * 6):
            job_store.pass_time(600)
            if "robot" in job_store.states():
                job_store.do()
                fired.append(
                    f"{datetime.fromtimestamp(job_store.now, ZoneInfo(BERLIN)):%d %H:%M%z}"
                )
        assert (fired, [n for n in job_store.notices() if "Missed" in n]) == (runs, [])


@given(st.sampled_from(["2027-03-28", "2027-10-31"]), st.integers(0, 5 * 3600))
def test_an_interval_keeps_its_pace_while_the_clocks_change(day, seconds):
    now = stamp(day, BERLIN) + seconds
    assert 0 < next_run("*/15 * * * *", BERLIN, now) - now <= 900


def test_runs_missed_in_a_power_cut_are_reported_once_and_not_made_up(job_store):
    job_store.add("bring the pill box", every="day at 8", notify="never")
    job_store.pass_time(2 * 86400 + 5 * 3600)
    job_store.pass_time(1)
    assert job_store.states() == ["schedule", "timed_out"]
    [notice] = job_store.notices()
    assert "Missed the run of Mon 2027-01-04 08:00, and 2 after it" in notice
    assert job_store.show(1).due == stamp("2027-01-07 08:00")


def test_a_run_starts_a_little_late_but_never_twice_or_hours_late(job_store):
    job_store.add("bring the pill box", every="day at 8")
    job_store.pass_time(2 * 3600 + 600)
    job_store.pass_time(-3600)
    job_store.pass_time(3600)
    assert job_store.states() == ["schedule", "robot"]
    job_store.pass_time(1201)
    assert (job_store.states(), len(job_store.notices())) == (["schedule", "timed_out"], 1)
    job_store.cancel(1)
    job_store.pass_time(86400)
    assert job_store.states() == ["cancelled", "timed_out"]


def test_a_long_request_is_cut_only_where_the_hand_is_free_and_the_drawer_shut():
    goals = [
        *(("open", "drawer"), ("in", "cup", "drawer"), ("closed", "drawer")),
        *(("holding", "apple"), ("delivered", "apple", "user"), ("told", "user", "x")),
        ("on", "cup", "tray"),
    ]
    parts = parts_of("it", goals, [hint := ("expected", "cup", "shelf")])
    assert [[*part.goals] for part in parts] == [[hint, *goals[:3]], goals[3:6], goals[6:]]
    assert not parts_of("it", goals[3:6], [])


def test_a_run_is_overdue_once_it_is_ten_minutes_late_or_was_missed(job_store):
    job_store.add("check on her", every="day at 8")
    overdue = []
    for minutes in (121, 8, 2, 20, 11):
        job_store.pass_time(60 * minutes)
        found = job_store.store.read(fleet.overdue_jobs, job_store.robot())
        overdue.append([job.status.value for job in found])
    assert overdue == [[], [], ["pending"], ["timed_out"], []]
