"""The `chat` command. Each line is a request or an answer; the agent stores the conversation."""

import asyncio
import contextlib
from argparse import Namespace
from functools import cache

from kcare.cli.keyboard import Keyboard
from kcare.cli.output import Output, Report
from kcare.cli.pictures import picture_file, with_picture
from kcare.cli.session import RobotSession
from kcare.cli.work import ask
from kcare_core.codes import Code
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import GOAL_TIMEOUT_S, Client
from kcare_core.comms.messages import Outcome, Task
from kcare_core.comms.ports import ANNOUNCEMENTS, RUN_TASK
from kcare_core.tasks import POLL_S
from robot_agent.care.visits import is_answer
from robot_agent.language.directions import direction_in
from robot_agent.language.triage import Triage


def chat(arguments: Namespace, output: Output) -> Report:
    """Send each typed line to the robot. Calls, directions and answers skip the queue."""
    session, turns, triage = RobotSession(arguments, output), list[dict[str, str]](), Triage()
    urgent, directs = cache(triage.hear), cache(direction_in)

    def note(said: str, outcome: Outcome) -> None:
        turns.append({"said": said, "code": outcome.code.value, "reply": outcome.message})
        if picture := picture_file(outcome):
            turns[-1]["picture"] = picture
        output.reply(with_picture(outcome))

    async def work(bus: Bus, simulated: bool) -> Report:
        keyboard, asked = Keyboard(), list[bool]()
        bus.subscribe(ANNOUNCEMENTS, lambda told: asked.append(told.asks))
        output.tell("Ask for something. 'Stop' is heard at any time, and Ctrl-D ends the talk.")
        with contextlib.suppress(asyncio.CancelledError):
            while said := await keyboard.line():
                asked.clear()
                asking = asyncio.ensure_future(
                    ask(bus, session, Task(said, language=arguments.lang))
                )
                try:
                    while not (await asyncio.wait([asking], timeout=POLL_S))[0]:
                        typed, awaited = list(keyboard.waiting), asked and asked[-1]
                        answers = [line for line in typed if awaited and is_answer(line)]
                        for call in answers[:1] or filter(directs, typed):
                            asked.clear()
                            keyboard.waiting.remove(call)
                            note(call, await Client(bus).run(RUN_TASK, Task(call), GOAL_TIMEOUT_S))
                        for call in filter(urgent, list(keyboard.waiting)):
                            keyboard.waiting.remove(call)
                            alarm = urgent(call)
                            assert alarm
                            note(call, await triage.act_on_alarm(Client(bus), alarm, call))
                            urgent.cache_clear()  # A yes or a no counts only while it is awaited.
                finally:
                    asking.cancel()  # It then waits for rest, and gives its result.
                    note(said, await asking)
        return Report(Code.OK, "The talk has ended.", {"turns": turns})

    return session.run(work, "")
