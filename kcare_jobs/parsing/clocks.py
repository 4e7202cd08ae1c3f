"""Parsing of the times of day in a list such as "8, 12 and 6 pm"."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import time

from kcare_jobs.parsing.phrases import CLOCKS, PERIODS, Piece, number, unclear_time_error

MAX_TIMES = 12
SMALL_HOURS = range(1, 7)
"""The hours that, without am or pm, are just as likely to mean the afternoon."""


@dataclass
class _Clock:
    hour: int | None = None
    minute: int = 0
    exact: bool = False
    """Whether it is surely on the 24-hour clock."""
    periods: list[str] = field(default_factory=list)

    def at(self, period: str) -> time:
        hour = self.hour
        assert hour is not None
        if hour > 23 or self.minute > 59 or (period == "am" and hour > 12):
            raise unclear_time_error(
                f"there is no such time as {hour}:{self.minute:02} {period}".strip()
            )
        if period and 1 <= hour <= 12:
            later = {"pm": True, "night": 6 <= hour < 12, "daytime": not 7 <= hour < 12}
            hour = hour % 12 + 12 * later.get(period, False)
        return time(hour, self.minute)


def times_of_day(pieces: Sequence[Piece]) -> list[time]:
    """Return the times of day that the pieces name. Raises Failure if they are ambiguous.

    A time without am or pm is read so that the list is in order, if only one reading does that.
    """
    clocks = _clocks(pieces)
    if len(clocks) > MAX_TIMES:
        raise unclear_time_error(f"that is more than {MAX_TIMES} times")
    named = {period for clock in clocks for period in clock.periods}
    heads = any(a == "repeat" and b in PERIODS for (a, _), (b, _) in itertools.pairwise(pieces))
    if heads and len(named) == 1:  # "Every evening at 7 and 9."
        times = [clock.at(*named) for clock in clocks]
    elif named and not all(clock.periods or clock.exact for clock in clocks):
        times = _in_order(clocks, named)
    else:
        times = [each for clock in clocks for each in _as_said(clock)]
    if len(set(times)) < len(times):
        raise unclear_time_error("two of its times are the same")
    return times


def _clocks(pieces: Sequence[Piece]) -> list[_Clock]:
    clocks = [_Clock()]
    for kind, match in pieces:
        clock = clocks[-1]
        if kind == "and" and clock.hour is not None:
            clocks.append(_Clock())
        elif kind in PERIODS and kind not in clock.periods:
            clock.periods.append(kind)
        elif kind in ("noon", "midnight") and clock.hour in (None, 12):
            clock.hour, clock.exact = 12 * (kind == "noon"), True
        elif kind in CLOCKS and clock.hour is not None:
            raise unclear_time_error(f"'{match[0].strip()}' follows another time")
        elif kind == "past":
            clock.hour, clock.minute = number(match[2]), 30 if match[1].lower() == "half" else 15
        elif kind == "clock":
            clock.hour = number(match[1])
            clock.minute = 30 if match[2] in ("반", "rưỡi") else number(match[2] or "0")
            clock.exact = match[1].startswith("0") or clock.hour > 12
    if clocks[-1].hour is None and clocks.pop().periods:
        raise unclear_time_error("a part of the day has no time")
    return clocks


def _as_said(clock: _Clock) -> list[time]:
    """Return a clock's times as stated. "Morning and evening at 8" gives two."""
    if not (clock.periods or clock.exact) and clock.hour in SMALL_HOURS:
        raise unclear_time_error(
            f"{clock.hour}:{clock.minute:02} may be by day or by night; add am or pm"
        )
    return list(dict.fromkeys(map(clock.at, clock.periods or [""])))


def _in_order(clocks: Sequence[_Clock], named: set[str]) -> list[time]:
    def readings(clock: _Clock) -> set[time]:
        if clock.periods or clock.exact:
            return set(_as_said(clock))
        return set(map(clock.at, {*named, "pm" if clock.hour in SMALL_HOURS else ""}))

    every = itertools.product(*map(readings, clocks))
    orders = [list(each) for each in every if all(a < b for a, b in itertools.pairwise(each))]
    if len(orders) != 1 or any(len(clock.periods) > 1 for clock in clocks):
        raise unclear_time_error("its times may be by day or by night; add am or pm to each")
    return orders[0]
