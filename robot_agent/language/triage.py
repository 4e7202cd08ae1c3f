"""Handling of calls for help and to stop at entry points other than the agent.

These words are acted on at once, whoever says them.
"""

import asyncio
import math
import time
from dataclasses import replace
from functools import partial

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.alert_client import ANSWER_S, AlertClient
from kcare_core.comms.bus import answer
from kcare_core.comms.client import GOAL_TIMEOUT_S, Client
from robot_agent.language.alarms import Alarm, alarm_in, answer_in, prepare
from robot_agent.language.words.vocabulary import Vocabulary

SILENCE_S = 20.0
"""How long "Do you need help?" waits for its answer."""
AGENT_S, LAST_CHANCE_S = 8.0, 40.0
"""Timeouts: AGENT_S for the agent to ask "Do you need help?", LAST_CHANCE_S for the alerts node.

LAST_CHANCE_S is how long a client that is about to exit waits for that node to come back.
"""


class Triage:
    """Picks out calls for help and to stop, and acts on them even if the agent is down."""

    def __init__(self) -> None:
        self._doubted: Alarm | None = None
        self._until = -math.inf
        self._caller: AlertClient | None = None
        self._passing: set[asyncio.Future[m.Outcome]] = set()
        prepare()

    def hear(self, text: str) -> Alarm | None:
        """Return the alarm in a text, or None.

        An answer to "Do you need help?" counts as one, so it goes the same way as the words that
        raised the question.
        """
        alarm = alarm_in(text)
        if alarm and alarm.doubt:
            self._doubted, self._until = alarm, time.monotonic() + SILENCE_S
        elif not alarm and self._doubted and time.monotonic() < self._until and answer_in(text):
            return replace(self._doubted, stops=False)
        return alarm

    async def act_on_alarm(self, client: Client, alarm: Alarm, text: str) -> m.Outcome:
        """Act on an alarm, and pass its words to the agent if that is running.

        Doubtful words are not sent as a request, since their speaker may not be allowed to give
        one.
        """
        self._caller = caller = self._caller or AlertClient(client.bus)
        hearing = partial(answer, m.Outcome, partial(client.hear, text, AGENT_S))
        if alarm.help:
            self._passing.add(task := asyncio.ensure_future(hearing()))  # It may bring the phone.
            task.add_done_callback(self._passing.discard)
            return await call_for_help(client, caller, alarm, text)
        if alarm.doubt:
            heard = await hearing()
            if heard.code is Code.NODE_LOST and answer_in(text) != "no":
                return await call_for_help(client, caller, alarm, text)
            return heard
        stopped = await stop(client, alarm.words)
        asking = partial(client.run, ports.RUN_TASK, m.Task(text), GOAL_TIMEOUT_S)
        heard = await answer(m.Outcome, asking)  # "Ow, back off" asks for more than a stop.
        lost = heard.code is Code.NODE_LOST
        return m.Outcome(code=stopped.code, message=stopped.message) if lost else heard


async def call_for_help(
    client: Client,
    caller: AlertClient,
    alarm: Alarm,
    text: str,
    key: str = "",
    patience_s: float = ANSWER_S,
) -> m.Outcome:
    """Raise the alert and stop the robot. Neither waits for the other, or ends with a cancel."""
    kind, words = m.SELF_HARM if alarm.self_harm else m.HELP, alarm.words
    calling = caller.call(text, kind, words.language, key, patience_s)
    told, stopped = await asyncio.shield(asyncio.gather(calling, stop(client, words)))
    return m.Outcome(code=Code.ALERT, message=f"{stopped.message} {told or words.replies['alarm']}")


async def stop(client: Client, words: Vocabulary) -> Failure:
    """Stop the robot, and return a Failure whose message is for the speaker."""
    try:
        (await client.stop(spoken=True)).check()
    except Failure as failure:
        return Failure(failure.code, f"{failure.message}.")
    return Failure(Code.ESTOP, words.replies["halted"])


async def handle_if_call(client: Client, text: str, lost: ports.Result) -> ports.Result:
    """Act on unanswered words if they are a call for help or a stop; else return `lost`."""
    if not (alarm := alarm_in(text)):
        return lost
    if not (alarm.help or alarm.doubt):
        stopped = await stop(client, alarm.words)
        return replace(lost, code=stopped.code, message=stopped.message)
    caller = AlertClient(client.bus)
    try:
        called = await call_for_help(client, caller, alarm, text, patience_s=LAST_CHANCE_S)
    finally:
        caller.close()
    return replace(lost, code=called.code, message=called.message)
