"""Asking someone who lies on the floor whether all is well, before a carer is told."""

import math
import uuid

import numpy as np

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.comms.percepts import HARMLESS, Seen
from kcare_core.comms.safety_reasons import LYING
from kcare_core.comms.signals import Places
from kcare_core.comms.tracing import Announcement
from kcare_core.geometry import Array, Pose2D
from robot_agent.language.alarms import says_well
from robot_agent.language.words.vocabulary import detect, vocabulary

SEEN_S, ANSWER_S, AGAIN_S = 6.0, 20.0, 600.0
"""Vision has SEEN_S for a look at what the monitor has seen. Whoever lies there then has ANSWER_S
to answer, and is asked again after AGAIN_S.
"""
GONE_S = 10.0
"""Once someone who was well has not been seen lying for this long, whoever lies there is asked."""
HARMLESS_S, AROUND_M, LEFT_POINTS = 150.0, 0.2, 3
"""Vision's word that a shape is no person holds for HARMLESS_S, and for AROUND_M around it.

It counts only if fewer than LEFT_POINTS of the monitor's points are elsewhere.
"""


class FallCheck:
    """Raises the alert with a delay as it asks, so that it goes out even if the agent dies."""

    def __init__(self, bus: Bus, alerts: AlertClient) -> None:
        self._bus, self._alerts, self._say = bus, alerts, bus.publisher(ports.ANNOUNCEMENTS)
        self._since, self._asked, self._key = math.inf, -math.inf, ""
        self._last_seen = self._sighted = -math.inf
        self._lying, self._shapes = np.empty((0, 2)), Seen(-math.inf, "", Pose2D(), (), ())
        self._asked_about = self._lying
        bus.subscribe(ports.LYING, self._hear_lying)
        bus.subscribe(ports.FLOOR_SHAPES, self._hear_shapes)

    def _hear_lying(self, places: Places) -> None:
        self._lying = places.points

    def _hear_shapes(self, seen: Seen) -> None:
        self._shapes = seen
        if any(each.name == "fallen" for each in seen.detections):
            self._sighted = self._bus.now()
        if (
            self._is_waiting()
            and self._sighted < self._asked - SEEN_S
            and self._is_harmless(self._asked_about)
        ):
            self._asked = -math.inf
            self._withdraw()

    def _is_waiting(self) -> bool:
        return bool(self._key) and self._bus.now() < self._asked + ANSWER_S

    def _withdraw(self) -> None:
        self._alerts.start("", m.WITHDRAWN, key=self._key)
        self._key = ""

    def _is_harmless(self, lying: Array) -> bool:
        """Return whether vision has ruled out a person at all of the monitor's points (n, 2)."""
        left, seen = lying, self._shapes
        for box in (each.box for each in seen.detections if each.name == HARMLESS):
            left = left[box.footprint_distance(left) > AROUND_M]
        fresh = self._bus.now() - seen.stamp < HARMLESS_S
        return fresh and len(left) < min(LEFT_POINTS, len(lying))

    def see(self, state: m.SafetyState, language: str) -> None:
        """Ask if vision has seen someone on the floor, or the monitor has for SEEN_S."""
        now, flat = self._bus.now(), LYING in state.warnings and not self._is_harmless(self._lying)
        self._since = min(self._since, now) if flat else math.inf
        sighted = now - self._sighted < SEEN_S
        if not self._key and now - self._last_seen > GONE_S:
            self._asked = -math.inf
        self._last_seen = now if flat or sighted else self._last_seen
        if (sighted or now >= self._since + SEEN_S) and now >= self._asked + AGAIN_S:
            self._asked, self._key = now, uuid.uuid4().hex
            self._asked_about = self._lying
            text = f"The robot sees that {LYING}. Please come and look."
            self._alerts.start(text, m.INCIDENT, language, ANSWER_S, self._key)
            question = vocabulary(language).replies["lying"]
            self._say.publish(Announcement(now, question, language, asks=True, urgent=True))

    def hear(self, words: str) -> str:
        """Call the alert off if the words say in time that all is well. Return the reply, or "".

        A bare "yes" or "all right" does not, and nor does a bystander's "Are you all right?".
        """
        if not self._is_waiting() or "?" in words or not says_well(words, in_words=True):
            return ""
        self._withdraw()
        return detect(words).replies["no_carer"]
