"""Parsing of a request's time into a due time or a schedule. A time is read in full or refused."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from kcare_jobs.parsing.clocks import times_of_day
from kcare_jobs.parsing.phrases import (
    CLOCKS,
    DATES,
    DAYS,
    MONTHS,
    WEEK,
    Phrase,
    Piece,
    number,
    phrase_at,
    split_phrase,
    unclear_time_error,
)

LONGEST_DELAY_DAYS, FURTHEST_YEARS = 366, 100
_ALL = frozenset(range(7))
"""All the days of the week, with Monday as 0."""
_NAMED = {"daily": _ALL, "weekdays": frozenset(range(5)), "weekend": frozenset((5, 6))}
_ONCE = ("tomorrow", "today", "next", "next_week", *DATES)


@dataclass(frozen=True)
class When:
    """A parsed time: a repeating schedule, a single Unix time (`due`), or neither."""

    schedule: str = ""
    """Cron lines separated by `;`, if the time repeats."""
    due: float | None = None


def split_time(text: str, zone: str, now: float) -> tuple[str, When]:
    """Return the request without its time, and that time. Raises Failure if it is unclear."""
    rest, phrase = split_phrase(text)
    return rest, _when(phrase, zone, now) if phrase.timed else When()


def read_time(text: str, zone: str, now: float, repeating: bool = False) -> When:
    """Parse an option that holds only a time, such as `at` or `every`. Raises Failure."""
    if repeating and re.fullmatch(r"[\d*][\d*,/-]*(\s+[\w*,/#-]+){4}", text) and "*" in text:
        return When(" ".join(text.split()))
    if not repeating and re.match(r"\d{4}-\d\d-\d\d[ T]\d", text):
        try:
            moment = datetime.fromisoformat(text.replace("Z", "+00:00"))
            return _at(moment.replace(tzinfo=moment.tzinfo or ZoneInfo(zone)), now)
        except (ValueError, OverflowError) as error:
            raise unclear_time_error(f"'{text}': {error}") from None
    phrase = phrase_at(said := f"{'every' if repeating else 'at'} {' '.join(text.split())}", 0)
    if phrase.end < len(said) or not phrase.timed:
        raise unclear_time_error(f"'{text}' is not a time that I can read")
    if bool((when := _when(phrase, zone, now)).schedule) != repeating:
        raise unclear_time_error(
            f"'{text}' {'does not repeat' if repeating else 'is not one time'}"
        )
    return when


def _when(phrase: Phrase, zone: str, now: float) -> When:
    for kind, match in phrase.pieces:
        if kind in ("interval", "delay"):
            if any(
                k not in ("at", "and", "filler", "repeat") and m is not match
                for k, m in phrase.pieces
            ):
                raise unclear_time_error(f"'{match[0].strip()}' cannot go with another time")
            return _span(kind, match[1] or match[3] or "1", match[2] or match[4], now)
    pieces, left_out = _without_exceptions(phrase.pieces)
    groups = [(_days(group), times_of_day(group)) for group in _groups(pieces)]
    plural = any(re.search("(day|ing|noon|night)s$", m[0], re.I) for _, m in pieces)
    several = len(frozenset().union(*(days for days, _ in groups))) > 1
    if not (plural or several or left_out or phrase.has("weekly", "repeat")):
        if groups[1:] or groups[0][1][1:]:
            raise unclear_time_error("give one time, or make it a routine")
        return _once(
            phrase, groups[0][0], groups[0][1][0], datetime.fromtimestamp(now, ZoneInfo(zone))
        )
    if phrase.has(*_ONCE):
        raise unclear_time_error("a routine has no first day")
    if phrase.has("weekly") and not all(days for days, _ in groups):
        raise unclear_time_error("say on which day of the week")
    lines = [_cron(each, (days or _ALL) - left_out) for days, times in groups for each in times]
    return When(";".join(dict.fromkeys(lines)))


def _without_exceptions(pieces: Sequence[Piece]) -> tuple[list[Piece], frozenset[int]]:
    """Return the pieces without their "except" clause, and the days that it excludes.

    The excluded days follow the word in English and Vietnamese, and precede it in Korean.
    """
    kinds = [kind for kind, _ in pieces]
    if not (marks := [at for at, kind in enumerate(kinds) if kind in ("except", "excepted")]):
        return list(pieces), frozenset()
    step = 1 if kinds[marks[0]] == "except" else -1
    at, taken = marks[0] + step, {marks[0]}
    while 0 <= at < len(kinds) and kinds[at] in (*DAYS[1:], "and", "on", "filler"):
        taken.add(at)
        at += step
    days = _days([pieces[index] for index in taken])
    # "Except Sunday at 9" may give Sunday another time.
    before, after = ({*CLOCKS} & {*part} for part in (kinds[: marks[0]], kinds[marks[0] :]))
    if marks[1:] or not days or (before and after):
        raise unclear_time_error("I cannot read what is left out")
    return [piece for index, piece in enumerate(pieces) if index not in taken], days


def _groups(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """Split the pieces into groups, each of some days and their times in either order."""
    groups: list[list[Piece]] = [[]]
    for piece in pieces:
        group = groups[-1]
        sorts = [kind in DAYS for kind, _ in (*group, piece) if kind in (*DAYS, *CLOCKS)]
        if piece[0] in (*DAYS, *CLOCKS) and len({*sorts[:-1]}) == 2 and sorts[0] == sorts[-1]:
            joints = [at for at, (kind, _) in enumerate(group) if kind == "and"]
            ended = max(at for at, (kind, _) in enumerate(group) if kind in (*DAYS, *CLOCKS))
            cut = next((at for at in joints if at > ended), len(group))
            groups[-1:] = group[:cut], group[cut:]
        groups[-1].append(piece)
    whole = [Phrase(0, group).has(*CLOCKS) and Phrase(0, group).has(*DAYS) for group in groups]
    if groups[1:] and not all(whole):
        raise unclear_time_error("I cannot tell which days go with which times")
    return groups


def _days(pieces: Sequence[Piece]) -> frozenset[int]:
    """Return the weekdays that the pieces name. Named days override an "every day" beside them."""
    days = set[int]()
    for kind, match in pieces:
        if kind == "range":
            first, last = _weekday(match[1]), _weekday(match[2])
            days |= {(first + ahead) % 7 for ahead in range((last - first) % 7 + 1)}
        elif kind == "letters":
            days |= set(map(_weekday, re.findall(r"\w", match[0].removesuffix("요일"))))
        elif kind == "day":
            days.add(_weekday(match[0].strip()))
        elif kind != "daily":
            days |= _NAMED.get(kind, set())
    return frozenset(days or (_ALL if any(kind == "daily" for kind, _ in pieces) else ()))


def _weekday(said: str) -> int:
    return next(day for day, names in enumerate(WEEK) if re.fullmatch(names, said, re.IGNORECASE))


def _cron(clock: time, days: frozenset[int]) -> str:
    if not days:
        raise unclear_time_error("no day is left")
    listed = "*" if days == _ALL else ",".join(str((day + 1) % 7) for day in sorted(days))
    return f"{clock.minute} {clock.hour} * * {listed}"


def _once(phrase: Phrase, days: frozenset[int], clock: time, now: datetime) -> When:
    today, dates = now.date(), [piece for piece in phrase.pieces if piece[0] in DATES]
    if sum(kind in _ONCE for kind, _ in phrase.pieces) > 1:
        raise unclear_time_error("it names two days")
    ahead = range(phrase.has("next"), 8)
    if phrase.has("next_week"):
        if not days:
            raise unclear_time_error("say on which day of the week")
        ahead = range(7 - today.weekday(), 14 - today.weekday())
    elif phrase.has("tomorrow") or (phrase.has("today") and not days):
        ahead = range(phrase.has("tomorrow"), 1 + phrase.has("tomorrow"))
    for day in _dates(*dates[0], today) if dates else (today + timedelta(n) for n in ahead):
        due = datetime.combine(day, clock, now.tzinfo)
        if due.timestamp() > now.timestamp() and (not days or day.weekday() in days):
            return _at(due, now.timestamp())
    raise unclear_time_error(f"{clock:%H:%M} on that day has passed or does not come")


def _dates(kind: str, match: re.Match[str], today: date) -> list[date]:
    """Return the matched date. Without a year, it is the one within a year from today."""
    parts = {
        "day_month": lambda: match.group(3, 2, 1) if match[1] else match.group(6, 5, 4),
        "month_day": lambda: match.group(3, 1, 2),
        "year_first": lambda: (match[1], match[2], match[3] or match[4]),
    }
    year, month, day = parts[kind]()
    month = int(month) if month.isdecimal() else MONTHS.split().index(month[:3].lower()) + 1
    found = []
    for each in [int(year)] if year else [today.year, today.year + 1]:
        with contextlib.suppress(ValueError):
            found.append(date(each, month, int(day)))
    return [each for each in found if year or (each - today).days < 365]


def _at(moment: datetime, now: float) -> When:
    if moment.timestamp() > now + FURTHEST_YEARS * LONGEST_DELAY_DAYS * 86400:
        raise unclear_time_error(f"that is more than {FURTHEST_YEARS} years away")
    return When(due=moment.timestamp())


def _span(kind: str, count: str, unit: str, now: float) -> When:
    length, hours = number(count), not re.match("min|phút|분", unit, re.IGNORECASE)
    if kind == "delay":
        if (seconds := length * (3600 if hours else 60)) > LONGEST_DELAY_DAYS * 86400:
            raise unclear_time_error(f"that is more than {LONGEST_DELAY_DAYS} days away")
        return When(due=now + seconds)
    if not hours and length % 60 == 0:
        length, hours = length // 60, True
    if not length or (24 if hours else 60) % length:
        raise unclear_time_error(
            f"{count} {unit} do not divide {'a day' if hours else 'an hour'} evenly"
        )
    return When(f"0 */{length} * * *" if hours else f"*/{length} * * * *")
