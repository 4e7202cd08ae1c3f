"""Taking a person's words as their answer, while the robot waits before them for one."""

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.declaration import MAX_SAID
from robot_agent.care.calls import CallHandler
from robot_agent.language.alarms import gives_order, says_well
from robot_agent.language.assent import opening_of, says_it_is_them
from robot_agent.language.directions import direction_in
from robot_agent.language.words.vocabulary import vocabulary


def is_answer(words: str) -> bool:
    """Return whether words can be an answer. An order is none, unless a yes or a no leads it."""
    if len(words) > MAX_SAID:
        return False
    if direction := direction_in(words):
        return direction.kind == "have_it"
    return bool(words.strip()) and (bool(opening_of(words)) or not gives_order(words))


async def pass_answer(bus: Bus, calls: CallHandler, asking: str, words: str, language: str) -> str:
    """Give the waiting skill an answer, and return what to say. Raises Failure.

    A no to "Are you all right?" is a call for help. A no to "Did you hear me?" is no answer.
    Who someone is, only a no or a plain yes settles.
    """
    spoken, opening, well = vocabulary(language), opening_of(words), says_well(words)
    if opening == "no" and asking == "checking":
        raise await calls.call(f"{spoken.replies['all_right']} ({words})", spoken)
    if asking == "identifying" and (opening == "no" or says_it_is_them(words)):
        (
            await bus.call(ports.SKILL_CONTROL, m.Control("", "answer", "no" * (opening == "no")))
        ).check()
        return spoken.replies["thanks"]
    if opening in ("no", "unheard") or asking == "identifying":
        return spoken.replies["again"]
    (await bus.call(ports.SKILL_CONTROL, m.Control("", "answer", "" if well else words))).check()
    return spoken.replies["no_help" if opening and gives_order(words) else "thanks"]
