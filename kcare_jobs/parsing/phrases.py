"""Time phrases in English, Korean and Vietnamese, and how they are found in a request."""

import re
from dataclasses import dataclass, field

from kcare_core.codes import Code, Failure

_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve",
    "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 열한 열두",
    "một hai ba bốn năm sáu bảy tám chín mười mười_một mười_hai",
)
NUMBERS = {
    word.replace("_", " "): n for words in _COUNTING for n, word in enumerate(words.split(), 1)
} | {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "forty-five": 45, "forty five": 45}
WEEK = (
    "mon(?:days?)?|월(?:요일)?|thứ (?:hai|2)",
    "tue(?:sdays?|s)?|화(?:요일)?|thứ (?:ba|3)",
    "wed(?:nesdays?)?|수(?:요일)?|thứ (?:tư|4)",
    "thu(?:rsdays?|rs)?|목(?:요일)?|thứ (?:năm|5)",
    "fri(?:days?)?|금(?:요일)?|thứ (?:sáu|6)",
    "sat(?:urdays?)?|토(?:요일)?|thứ (?:bảy|7)",
    "sun(?:days?)?|일(?:요일)?|chủ nhật",
)
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:tember|t)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_N = rf"\d{{1,4}}|{'|'.join(sorted(NUMBERS, key=len, reverse=True))}"
_UNIT = "minutes?|mins?|hours?|phút|giờ|tiếng|분|시간"
_SHORT_DAY, _LETTER = "|".join(WEEK), "[월화수목금토일]"
_DAY = _SHORT_DAY.replace("(?:요일)?", "요일")
_NTH, _YEAR = r"(\d\d?)(?:st|nd|rd|th)?", r"(?:,? (20\d\d))?"
_PIECES = {
    "interval": rf"(?:every|each|mỗi|cứ) (?:({_N}) ?)?({_UNIT})|({_N}) ?({_UNIT}) ?마다",
    "delay": rf"(?:in|sau) ({_N}|an?) ?({_UNIT})(?: nữa)?|({_N}) ?({_UNIT}) ?(?:후|뒤)",
    "daily": "(?:every|each) ?day|daily(?! summary| report)|매일|날마다|(?:mỗi|hàng|hằng) ngày",
    "weekly": "(?:every|each) week|weekly|매주|(?:mỗi|hàng|hằng) tuần",
    "repeat": "every|each|마다|mỗi|hàng|hằng",
    "day_month": rf"(?:the )?{_NTH} (?:of )?({_MONTH}){_YEAR}"
    r"|(?:ngày )?(\d\d?) tháng (\d\d?)(?: năm (20\d\d))?",
    "month_day": rf"({_MONTH}) (?:the )?{_NTH}{_YEAR}",
    "year_first": r"(?:(20\d\d)(?:년 ?|-))?(\d\d?)(?:월 ?(\d\d?)일|(?<=-\d\d)-(\d\d))",
    "range": rf"(?:from |từ )?({_SHORT_DAY}) ?"
    rf"(?:to|through|thru|until|till|đến|tới|부터|[-~\u2013]) ?({_SHORT_DAY})(?:까지)?",
    "letters": rf"(?!금일|목수){_LETTER}(?:[,·/ ]{{0,2}}{_LETTER})+(?:요일)?(?=에|마다|은|\W|$)",
    "day": _DAY,
    "weekdays": "weekdays?|평일|주중|(?:các )?ngày thường",
    "weekend": "weekends?|주말|cuối tuần",
    "next_week": "next week|다음 ?주|tuần (?:sau|tới)",
    "next": rf"next(?= (?:{_DAY}))",
    "except": "except(?: for)?|but not|apart from|(?:ngoại )?trừ",
    "excepted": "[은는만을]? ?(?:빼고|제외하고|제외|말고)",
    "tomorrow": "tomorrow|내일|(?:ngày )?mai",
    "today": "today|this(?= (?:morning|afternoon|evening|week|\\w+day))|오늘|(?:hôm )?nay",
    "am": r"(?:in the )?mornings?|a\.?m\.?|오전|아침|새벽|(?:buổi )?sáng",
    "pm": r"(?:in the )?(?:afternoon|evening)s?|p\.?m\.?|오후|저녁|(?:buổi )?(?:chiều|tối)",
    "night": "(?:to)?nights?|밤|(?:ban )?đêm",
    "daytime": "낮|점심|(?:buổi )?trưa",
    "noon": "noon|midday|정오",
    "midnight": "midnight|자정",
    "past": rf"(half|(?:a )?quarter) past ({_N})",
    "clock": rf"({_N})(?:(?:[:.]|h| ?시 ?| ?giờ ?| )(\d\d|\d(?= ?(?:분|phút))|fifteen|thirty"
    r"|forty.five|반|rưỡi)(?: ?분| phút)?|( ?o['\u2019]?clock| ?시| ?giờ|h))?",
    "at": "at|around|about|lúc|khoảng|tầm|쯤|경(?=에| )",
    "and": ",|and|và|그리고|와|과|하고(?= )|이?랑(?= )",
    "on": rf"(?:on|at)(?: the)?(?= (?:{_DAY}|week|next|\d\d?(?:st|nd|rd|th)? (?:of )?(?:{_MONTH})"
    rf"|{_MONTH}|20\d\d-))",
    "filler": "vào|에는?|[은는](?= )|:",
}
_PATTERNS = {
    kind: re.compile(rf"\s*(?:{pattern})(?![a-zà-ỹ]|(?<=\d)\d)", re.IGNORECASE)
    for kind, pattern in _PIECES.items()
}
PERIODS, CLOCKS = ("am", "pm", "night", "daytime"), ("clock", "past", "noon", "midnight")
DAYS = ("daily", "range", "letters", "day", "weekdays", "weekend")
DATES = ("day_month", "month_day", "year_first")
_UNREAD = re.compile(
    r"\b(?:(?:every|each) (?:\w+ )?(?:(?:day|week|month|hour|minute|morning|evening|night)s?"
    r"|\w+day)|daily(?! summary| report)|weekly|hourly"
    r"|tomorrow|tonight|next (?:week|month|\w+day)|o['\u2019]clock"
    rf"|\d\d?:\d\d|\d\d? ?[ap]m|\d\d?/\d\d?|(?:at|around|by|before|after|until) \d\d?"
    rf"|(?:by|before|after|until) (?:{_N}|noon|midnight)\W*$|for (?:{_N}|a) (?:day|week|month)s?"
    rf"|(?:on|until|from|except|starting) (?:{_DAY}|weekdays|weekends)(?!['\u2019]| [a-z]+\W*$)"
    rf"|{_NTH} (?:of )?(?:{_MONTH})"
    r"|(?:mỗi|hàng|hằng) (?:ngày|tuần|tháng)|ngày mai|\d+ giờ|tháng \d+)\b"
    r"|매일|매주|매달|격주|격일|내일|모레|\d+ ?시(?:에|까지|부터)|(?:분|시간|일)마다"
    r"|요일(?:에|부터|까지| 빼고)",
    re.IGNORECASE,
)
_DANGLING = (
    "to|till|until|from|starting|except|before|after|by|past|half|quarter|other|second|third|last"
    r"|first|next|of|not|twice|once|between|or|trước|sau|đến|kém|부터|까지|전에?|후에?|\d+\S*"
)
_BEFORE = re.compile(rf"(?<!\S)(?:{_DANGLING}|{_DAY})$", re.IGNORECASE)
_AFTER = re.compile(rf"(?:{_DANGLING})(?!\S)", re.IGNORECASE)
_POLITE = re.compile(r"(?:[ ,]+(?:please|thanks|thank you|nhé|nha|ạ))?[ .!]*$", re.IGNORECASE)
MAX_STARTS = 100
"""How many of a text's last words are tried as the start of a time phrase."""

Piece = tuple[str, re.Match[str]]


@dataclass
class Phrase:
    """A run of time tokens (`pieces`), and the index in the text at which it ends."""

    end: int
    pieces: list[Piece] = field(default_factory=list)

    def has(self, *kinds: str) -> bool:
        """Return whether any piece is of one of these kinds."""
        return any(kind in kinds for kind, _ in self.pieces)

    @property
    def timed(self) -> bool:
        """Whether the phrase gives a time. A bare number, as in "two bottles", does not."""
        clocks = [match for kind, match in self.pieces if kind == "clock"]
        marked = any(m[2] or m[3] for m in clocks) or (clocks and self.has("at", *PERIODS))
        return bool(marked) or self.has("interval", "delay", "noon", "midnight", "past")


def phrase_at(text: str, start: int) -> Phrase:
    """Match as many consecutive time tokens as possible, beginning at `start`."""
    phrase = Phrase(start)
    while found := next(
        ((k, m) for k, p in _PATTERNS.items() if (m := p.match(text, phrase.end))), None
    ):
        phrase.pieces.append(found)
        phrase.end = found[1].end()
    return phrase


def split_phrase(text: str) -> tuple[str, Phrase]:
    """Return the request without its time phrase, and the phrase.

    Raises Failure if part of a time would be left in the request.
    """
    found, rest = Phrase(0), text
    first = _trimmed(phrase_at(text, 0))
    if first.timed or first.has("daily", "weekly", "tomorrow", "range", "repeat", "on"):
        found, rest = first, text[first.end :].lstrip(" ,:")
        _refuse_dangling(_AFTER.match(rest) if found.timed else None)
    body = _POLITE.sub("", rest, count=1)
    for gap in [*re.finditer(r"[\s,]+", body)][-MAX_STARTS:]:
        last = phrase_at(body, gap.start())
        completes = found.timed and last.has(*DAYS, *DATES, "weekly", "repeat", "tomorrow")
        if last.end < len(body) and re.match("[가-힣]", body[-1]):  # In Korean the verb is last.
            last = _trimmed(last)
            if not (last.timed and re.search("(?:에|마다|빼고|쯤)$", body[: last.end])):
                continue
        elif last.end < len(body) or not (last.timed or completes):
            continue
        found.pieces += last.pieces
        rest = body[: gap.start()] + body[last.end :]
        _refuse_dangling(_BEFORE.search(body[: gap.start()]))
        break
    if unread := _UNREAD.search(rest if found.timed else text):
        raise unclear_time_error(f"'{unread[0]}' is part of a time that I cannot read")
    return (rest, found) if found.timed else (text, Phrase(0))


def _trimmed(phrase: Phrase) -> Phrase:
    """Drop a trailing part of the day that belongs to the next noun.

    In "8시에 아침약" (at 8, the morning medicine), "morning" describes the medicine.
    """
    kinds = [kind for kind, _ in phrase.pieces]
    if kinds[-2:-1] == ["filler"] and kinds[-1] in PERIODS and phrase.has(*CLOCKS):
        return Phrase(phrase.pieces[-2][1].end(), phrase.pieces[:-1])
    return phrase


def _refuse_dangling(word: re.Match[str] | None) -> None:
    if word:
        raise unclear_time_error(f"'{word[0]}' is part of a time that I cannot read")


def number(said: str) -> int:
    """Return the value of digits or a number word. Any other word, such as "an", counts as 1."""
    return int(said) if said.isdecimal() else NUMBERS.get(said.lower(), 1)


def unclear_time_error(problem: str) -> Failure:
    """Return the Failure for a time that cannot be parsed, with examples of valid ones."""
    hint = "such as 'every day at 8:00', 'tomorrow at 6 pm' or 'in 10 minutes'"
    return Failure(Code.BAD_INPUT, f"{problem}; give a time {hint}")
