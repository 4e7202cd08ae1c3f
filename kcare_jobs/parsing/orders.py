"""Extraction of the time, fallbacks and notification wishes from an order's text.

A robot interprets the rest of the text when the job is due.
"""

import re
import unicodedata
from typing import Any

from kcare_core.codes import Code, Failure
from kcare_core.config.setup import Settings
from kcare_core.config.site import Site, load_site
from kcare_jobs.model import Order
from kcare_jobs.parsing.messages import split_job_time
from kcare_jobs.parsing.times import When, read_time, split_time
from kcare_jobs.routines import next_run
from robot_agent.language.alarms import alarm_in, gives_order

MAX_FALLBACKS = 10
_JOINT = r"[\s,;.]+(?:(?:and|but|và|그리고) )?(?:then )?(?:please )?"
_TELL = r"(?:(?:tell|notify|alert|message|text|warn) (?:me|us)|let (?:me|us) know)"
_FAILS = r"(?:(?:that|it|this) (?:fails|does ?n.t work|goes wrong)|you (?:can ?n?.t|fail))"
_KO_FAILS, _KO_TELL = "(?:실패하면|안 ?되면|못 ?하면)", r"(?:[나저]\S* )?알려 ?\S*"
_VI_FAILS = "nếu (?:thất bại|không (?:được|làm được|thành công))"
_VI_TELL = "(?:hãy )?báo (?:cho )?tôi(?: biết)?"
_WISHES = {
    "failure": rf"{_TELL} if {_FAILS}|(?:if {_FAILS}|otherwise),? {_TELL}|{_KO_FAILS} {_KO_TELL}"
    rf"|{_VI_TELL} {_VI_FAILS}|{_VI_FAILS},? (?:thì )?{_VI_TELL}",
    "always": rf"{_TELL} (?:when (?:it.?s|it is|that is|you['\u2019]re|you are)? ?(?:done|finished)"
    rf"|how it went)|(?:끝나면|다 ?하면) {_KO_TELL}|{_VI_TELL} khi (?:nào )?xong",
    "escalate": rf"(?:if {_FAILS}|otherwise|or else),? ask (?:me|us|someone|a person|(?:a|the|my) "
    rf"(?:carer|caregiver|nurse))|{_KO_FAILS} (?:\S+(?:에게|한테) )?물어\S*( ?[줘주]\S*)?"
    rf"|{_VI_FAILS},? (?:thì )?(?:hãy )?hỏi (?:tôi|người chăm sóc)",
}
_ENDINGS = {k: re.compile(rf"{_JOINT}(?:{v})[.!]?$", re.IGNORECASE) for k, v in _WISHES.items()}
_CALL = re.compile(r"\b(?:call|dial|ring|gọi)\b|전화|불러|신고", re.IGNORECASE)
_OTHERWISE = re.compile(
    rf"{_JOINT}(?:otherwise|or else|failing that|(?:or )?if {_FAILS}|{_KO_FAILS}"
    rf"|{_VI_FAILS}|nếu không thì),? (?:thì |then )?",
    re.IGNORECASE,
)


def parse_order(order: Order, zone: str, now: float, late_s: float) -> dict[str, Any]:
    """Parse an order into its job's fields, except `after` and `target`. Raises Failure."""
    fields = order.model_dump(include={"priority", "retries", "timeout_s", "language", "escalate"})
    text, notify = " ".join(unicodedata.normalize("NFC", order.text).split()), order.notify
    plain = text
    while wish := next(((k, m) for k, p in _ENDINGS.items() if (m := p.search(text))), None):
        text = text[: wish[1].start()]
        if wish[0] == "escalate":
            fields["escalate"] = True
        elif notify != "always":
            notify = "always" if wish[0] == "always" else "failure"
    first, *fallbacks = _OTHERWISE.split(text)
    first, when = split_job_time(first, zone, now, bool(order.at or order.every))
    fallbacks += order.otherwise
    for request in (first, *fallbacks):
        if not re.search(r"\w", request):
            raise Failure(Code.BAD_INPUT, "text: it does not say what to do")
        # In a queue, a number is an emergency number only if it is to be called.
        alarm = alarm_in(request if _CALL.search(request) else re.sub(r"\d+", "", request))
        if alarm and alarm.stops:
            raise Failure(
                Code.REFUSED,
                "A call for help or to stop cannot wait in a queue: say it to the robot,"
                " or use `kcare stop`.",
            )
    if len(fallbacks) > MAX_FALLBACKS:
        raise Failure(Code.BAD_INPUT, f"otherwise: more than {MAX_FALLBACKS} fallbacks")
    if any(split_time(each, zone, now)[1] != When() for each in fallbacks):
        raise Failure(Code.BAD_INPUT, "otherwise: a fallback has no time of its own")
    fields |= {"text": order.text if first == plain else first, "otherwise": fallbacks}
    return fields | {"notify": notify, "zone": zone} | _times(order, when, zone, now, late_s)


def check_routine(text: str, language: str, site: Site | None) -> None:
    """Plan a routine's request now, and raise Failure if it would fail on every run.

    Without a site, the text only has to be phrased as an order.
    """
    from kcare_skills.registry import declarations
    from robot_agent.planner import plan_without_robot

    plan = plan_without_robot(text, site or load_site(Settings().site), declarations(), language)
    if plan.code is Code.NOT_UNDERSTOOD and (site or not gives_order(text)):
        raise Failure(Code.BAD_INPUT, f"text: that routine could never run. {plan.message}")


def _times(order: Order, when: When, zone: str, now: float, late_s: float) -> dict[str, Any]:
    if sum((when != When(), bool(order.at), bool(order.every))) > 1:
        raise Failure(Code.BAD_INPUT, "give the time once: in the text, by `at` or by `every`")
    if given := order.at or order.every:
        when = read_time(given, zone, now, repeating=bool(order.every))
    if when.schedule:
        if order.deadline:
            raise Failure(Code.BAD_INPUT, "deadline: a routine's runs have `late_minutes` for that")
        return {"schedule": when.schedule, "due": next_run(when.schedule, zone, now)}
    if when.due is not None and when.due < now:
        raise Failure(Code.BAD_INPUT, f"at: '{order.at}' has passed")
    deadline = read_time(order.deadline, zone, now).due if order.deadline else None
    if deadline is not None and deadline <= (when.due or now):
        raise Failure(Code.BAD_INPUT, f"deadline: '{order.deadline}' is before the job can start")
    return {"due": when.due, "deadline": deadline or (when.due and when.due + late_s)}
