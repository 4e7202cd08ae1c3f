"""Asking someone who lies on the floor whether all is well, before a carer is told."""

import math
import uuid

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.comms.safety_reasons import LYING
from kcare_core.comms.tracing import Announcement
from robot_agent.language.alarms import says_well
from robot_agent.language.words.vocabulary import detect, vocabulary

SEEN_S, ANSWER_S, AGAIN_S = 1.0, 20.0, 600.0
"""They are asked once seen for SEEN_S, have ANSWER_S to answer, and are asked again after AGAIN_S.
"""
GONE_S = 10.0
"""Once someone who was well has not been seen lying for this long, whoever lies there is asked."""


class FallCheck:
    """Raises the alert with a delay as it asks, so that it goes out even if the agent dies."""

    def __init__(self, bus: Bus, alerts: AlertClient) -> None:
        self._bus, self._alerts, self._say = bus, alerts, bus.publisher(ports.ANNOUNCEMENTS)
        self._since, self._asked, self._key = math.inf, -math.inf, ""
        self._last_seen = -math.inf

    def see(self, state: m.SafetyState, language: str) -> None:
        now = self._bus.now()
        self._since = min(self._since, now) if LYING in state.warnings else math.inf
        if not self._key and now - self._last_seen > GONE_S:
            self._asked = -math.inf
        self._last_seen = now if LYING in state.warnings else self._last_seen
        if now >= max(self._since + SEEN_S, self._asked + AGAIN_S):
            self._asked, self._key = now, uuid.uuid4().hex
            text = f"The robot sees that {LYING}. Please come and look."
            self._alerts.start(text, m.INCIDENT, language, ANSWER_S, self._key)
            question = vocabulary(language).replies["lying"]
            self._say.publish(Announcement(now, question, language, asks=True, urgent=True))

    def hear(self, words: str) -> str:
        """Call the alert off if the words say in time that all is well. Return the reply, or "".

        A bare "yes" or "all right" does not, and nor does a bystander's "Are you all right?".
        """
        if not (self._key and self._bus.now() < self._asked + ANSWER_S):
            return ""
        if "?" in words or not says_well(words, in_words=True):
            return ""
        self._alerts.start("", m.WITHDRAWN, key=self._key)
        self._key = ""
        return detect(words).replies["no_carer"]
