"""Plain times in English, Korean and Vietnamese, at the start or the end of a request."""

import re
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from kcare_core.codes import Code, Failure

LONGEST_DELAY_DAYS = 366
_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve",
    "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 열한 열두",
    "một hai ba bốn năm sáu bảy tám chín mười mười_một mười_hai",
)
_NUMBERS = {
    word.replace("_", " "): n for words in _COUNTING for n, word in enumerate(words.split(), 1)
} | {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "forty-five": 45, "forty five": 45}
_N = rf"\d{{1,4}}|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}"
_UNIT = "minutes?|mins?|hours?|phút|giờ|tiếng|분|시간"
_DAYS = {
    "1": "mon(?:days?)?|월요일|thứ (?:hai|2)",
    "2": "tue(?:s|sdays?)?|화요일|thứ (?:ba|3)",
    "3": "wed(?:nesdays?)?|수요일|thứ (?:tư|4)",
    "4": "thu(?:rs|rsdays?)?|목요일|thứ (?:năm|5)",
    "5": "fri(?:days?)?|금요일|thứ (?:sáu|6)",
    "6": "sat(?:urdays?)?|토요일|thứ (?:bảy|7)",
    "0": "sun(?:days?)?|일요일|chủ nhật",
    "1,2,3,4,5": "weekdays?|평일|ngày thường",
    "6,0": "weekends?|주말|cuối tuần",
}
_PIECES = {
    "interval": rf"(?:every|each|mỗi|cứ) (?:({_N}) ?)?({_UNIT})|({_N}) ?({_UNIT}) ?마다",
    "delay": rf"(?:in|sau) ({_N}|an?) ?({_UNIT})(?: nữa)?|({_N}) ?({_UNIT}) ?(?:후|뒤)",
    "daily": "(?:every|each) ?day|daily|매일|날마다|(?:mỗi|hàng|hằng) ngày",
    "repeat": "(?:every|each)(?: week)?|weekly|매주|마다|(?:mỗi|hàng|hằng)(?: tuần)?",
    "day": "|".join(_DAYS.values()),
    "tomorrow": "tomorrow|내일|(?:ngày )?mai",
    "today": "today|this|오늘|(?:hôm )?nay",
    "am": r"(?:in the )?mornings?|a\.?m\.?|오전|아침|새벽|(?:buổi )?sáng",
    "pm": r"(?:in the )?(?:afternoon|evening)s?|p\.?m\.?|오후|저녁|(?:buổi )?(?:chiều|tối)",
    "night": "(?:to)?nights?|밤|(?:ban )?đêm",
    "noon": "noon|midday|정오",
    "midnight": "midnight|자정",
    "past": rf"(half|(?:a )?quarter) past ({_N})",
    "clock": rf"({_N})(?:(?:[:.]|h| ?시 ?| ?giờ ?| )(\d\d|\d(?= ?분)|fifteen|thirty|forty.five"
    r"|반|rưỡi)(?: ?분| phút)?|( ?o['\u2019]?clock| ?시| ?giờ|h))?",
    "at": "at|lúc",
    "and": ",|and|và|그리고|와|과",
    "filler": "on|vào|에는?|:",
}
_PATTERNS = {
    kind: re.compile(rf"\s*(?:{pattern})(?![a-zà-ỹ]|(?<=\d)\d)", re.IGNORECASE)
    for kind, pattern in _PIECES.items()
}
_PERIODS = ("am", "pm", "night")
_UNREAD = re.compile(
    r"\b(?:(?:every|each) (?:\w+ )?(?:(?:day|week|month|hour|minute|morning|evening|night)s?"
    r"|\w+day)|daily|weekly|hourly|tomorrow|tonight|next (?:week|month|\w+day)|o['\u2019]clock"
    r"|\d\d?:\d\d|\d\d? ?[ap]m|(?:mỗi|hàng|hằng) (?:ngày|tuần|tháng)|ngày mai|\d+ giờ)\b"
    r"|매일|매주|매달|내일|\d+ ?시에|(?:분|시간|일)마다",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class When:
    schedule: str = ""
    """Lines of cron, if it repeats."""
    due: float | None = None


@dataclass
class _Phrase:
    end: int
    pieces: list[tuple[str, re.Match[str]]] = field(default_factory=list)

    def has(self, *kinds: str) -> bool:
        return any(kind in kinds for kind, _ in self.pieces)

    @property
    def timed(self) -> bool:
        """A bare number, as in "two bottles", is no time."""
        clocks = [match for kind, match in self.pieces if kind == "clock"]
        marked = any(m[2] or m[3] for m in clocks) or (clocks and self.has("at", *_PERIODS))
        return bool(marked) or self.has("interval", "delay", "noon", "midnight", "past")


def split_time(text: str, zone: str, now: float) -> tuple[str, When]:
    """The request without its time. Raises Failure for a time that is not plain."""
    found, rest = _Phrase(0), text
    if (first := _phrase(text, 0)).timed or first.has("daily", "tomorrow"):
        found, rest = first, text[first.end :].lstrip(" ,:")
    body = rest.rstrip(" .!")
    for gap in [*re.finditer(r"[\s,]+", body)][-20:]:
        last = _phrase(body, gap.start())
        if last.end == len(body) and (last.timed or (found.timed and last.has("daily", "repeat"))):
            found.pieces += last.pieces
            rest = body[: gap.start()]
            break
    if unread := _UNREAD.search(rest if found.timed else text):
        raise _unclear(f"'{unread[0]}' is part of a time that I cannot read")
    return (rest, _when(found, zone, now)) if found.timed else (text, When())


def read_time(text: str, zone: str, now: float, repeating: bool = False) -> When:
    """For an option that holds only a time. Raises Failure."""
    if repeating and re.fullmatch(r"[\d*][\d*,/-]*(\s+[\w*,/#-]+){4}", text) and "*" in text:
        return When(" ".join(text.split()))
    if not repeating and re.match(r"\d{4}-\d\d-\d\d[ T]\d", text):
        try:
            moment = datetime.fromisoformat(text.replace("Z", "+00:00"))
            return When(due=moment.replace(tzinfo=moment.tzinfo or ZoneInfo(zone)).timestamp())
        except (ValueError, OverflowError) as error:
            raise _unclear(f"'{text}': {error}") from None
    phrase = _phrase(said := f"{'every' if repeating else 'at'} {' '.join(text.split())}", 0)
    if phrase.end < len(said) or not phrase.timed:
        raise _unclear(f"'{text}' is not a time that I can read")
    if bool((when := _when(phrase, zone, now)).schedule) != repeating:
        raise _unclear(f"'{text}' {'does not repeat' if repeating else 'is not one time'}")
    return when


def _phrase(text: str, start: int) -> _Phrase:
    phrase = _Phrase(start)
    while found := next(
        ((k, m) for k, p in _PATTERNS.items() if (m := p.match(text, phrase.end))), None
    ):
        phrase.pieces.append(found)
        phrase.end = found[1].end()
    return phrase


def _when(phrase: _Phrase, zone: str, now: float) -> When:
    for kind, match in phrase.pieces:
        if kind in ("interval", "delay"):
            if any(
                k not in ("at", "and", "filler", "repeat") and m is not match
                for k, m in phrase.pieces
            ):
                raise _unclear(f"'{match[0].strip()}' cannot go with another time")
            return _span(kind, match[1] or match[3] or "1", match[2] or match[4], now)
    clocks, said = _clocks(phrase), [m[0].strip() for kind, m in phrase.pieces if kind == "day"]
    days = ",".join(
        number for number, names in _DAYS.items() for day in said if re.fullmatch(names, day, re.I)
    )
    if (
        phrase.has("daily", "repeat")
        or len(days) > 1
        or any(d.lower().endswith("days") for d in said)
    ):
        if phrase.has("tomorrow", "today"):
            raise _unclear("a routine has no first day")
        return When(";".join(f"{each.minute} {each.hour} * * {days or '*'}" for each in clocks))
    if clocks[1:]:
        raise _unclear("give one time, or make it a routine")
    today = datetime.fromtimestamp(now, ZoneInfo(zone)).date()
    ahead = [1] if phrase.has("tomorrow") else [0] if phrase.has("today") else range(8)
    for date in (today + timedelta(days=count) for count in ahead):
        due = datetime.combine(date, clocks[0], ZoneInfo(zone)).timestamp()
        if due > now and days in ("", str(date.isoweekday() % 7)):
            return When(due=due)
    raise _unclear(f"{clocks[0]:%H:%M} on that day has passed or does not come")


def _span(kind: str, count: str, unit: str, now: float) -> When:
    number, hours = _number(count), not re.match("min|phút|분", unit, re.IGNORECASE)
    if kind == "delay":
        if (seconds := number * (3600 if hours else 60)) > LONGEST_DELAY_DAYS * 86400:
            raise _unclear(f"that is more than {LONGEST_DELAY_DAYS} days away")
        return When(due=now + seconds)
    if not hours and number % 60 == 0:
        number, hours = number // 60, True
    if not number or (24 if hours else 60) % number:
        raise _unclear(f"{count} {unit} do not divide {'a day' if hours else 'an hour'} evenly")
    return When(f"0 */{number} * * *" if hours else f"*/{number} * * * *")


def _clocks(phrase: _Phrase) -> list[time]:
    """If the phrase names one part of the day, that holds for all its times."""
    groups: list[dict[str, re.Match[str]]] = [{}]
    for kind, match in phrase.pieces:
        timed = groups[-1].keys() & {"clock", "past", "noon", "midnight"}
        if kind == "and" and timed:
            groups.append({})
        elif kind in ("clock", "past") and timed - {"noon", "midnight"}:
            raise _unclear(f"'{match[0].strip()}' follows another time")
        else:
            groups[-1][kind] = match
    named, times = [period for period in _PERIODS if phrase.has(period)], []
    for group in groups:
        own = [period for period in _PERIODS if period in group] or named * (len(named) == 1)
        if "noon" in group or "midnight" in group:
            times.append(time(12 * ("noon" in group)))
        elif past := group.get("past"):
            times.append(_clock(past[2], 30 if past[1].lower() == "half" else 15, own))
        elif clock := group.get("clock"):
            minute = 30 if clock[2] in ("반", "rưỡi") else _number(clock[2] or "0")
            times.append(_clock(clock[1], minute, own))
    if len(set(times)) < len(times):
        raise _unclear("two of its times are the same")
    return times


def _clock(said: str, minute: int, periods: list[str]) -> time:
    hour, period = _number(said), periods[0] if periods else ""
    if hour > 23 or minute > 59 or (period == "am" and (hour > 12 or "pm" in periods)):
        raise _unclear(f"there is no such time as {hour}:{minute:02} {period}".strip())
    if not period and 1 <= hour <= 6 and not said.startswith("0"):
        raise _unclear(f"{hour}:{minute:02} may be by day or by night; add am or pm")
    if period and 1 <= hour <= 12:
        later = period == "pm" or (period == "night" and 6 <= hour < 12)
        hour = hour % 12 + 12 * later
    return time(hour, minute)


def _number(said: str) -> int:
    return int(said) if said.isdecimal() else _NUMBERS.get(said.lower(), 1)


def _unclear(problem: str) -> Failure:
    hint = "such as 'every day at 8:00', 'tomorrow at 6 pm' or 'in 10 minutes'"
    return Failure(Code.BAD_INPUT, f"{problem}; give a time {hint}")
