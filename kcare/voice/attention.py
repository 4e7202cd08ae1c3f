"""Which of the things that an open microphone hears are meant for the robot."""

import math
import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rapidfuzz import fuzz, process

from kcare.voice.whisper import Transcript
from kcare_core.text.names import fold
from robot_agent.language.directions import direction_in
from robot_agent.language.triage import Triage
from robot_agent.language.words.vocabulary import candidates

WINDOW_S = 10.0
"""After the button, a lone wake word or a question, speech that begins this soon is meant."""
DIRECTED_S = 60.0
"""For this long after the robot spoke, "back off" and "I have it" need no wake word."""
ECHO_S, SAME_WORD = 0.5, 75


@dataclass(frozen=True)
class AttentionDecision:
    kind: Literal["alarm", "request", "confirm", "listening"]
    text: str


def assents(text: str) -> bool:
    said = " ".join(re.findall(r"[\w']+", text))
    return any("yes" in words.parts.get(words.key(said), ()) for words in candidates(text))


class Attention:
    def __init__(self, wake_words: Iterable[str]) -> None:
        spelled = (r"\W*".join(map(re.escape, fold(word).split())) for word in wake_words)
        either = "|".join(filter(None, spelled)) or "(?!)"
        self._wake = re.compile(
            rf"\W*(?:(?:hey|hi|hello|ok|okay|này)\W+)?(?:{either})(?:아|야| ơi)?(?![\w'\u2019])\W*",
            re.IGNORECASE,
        )
        self._open_until, self._doubted = -math.inf, ""
        self._spoken: deque[tuple[float, float, str]] = deque(maxlen=20)
        self.triage = Triage()

    def expect(self, now: float) -> None:
        self._open_until = max(self._open_until, now + WINDOW_S)

    def speaks(self, text: str, began: float, ends: float) -> None:
        """The robot's own speech. The time to answer starts when it ends."""
        self._spoken.append((began, ends + ECHO_S, text))
        if began <= self._open_until:
            self.expect(ends)

    def hear(self, said: Transcript, began: float, ended: float) -> AttentionDecision | None:
        own = " ".join(text for start, end, text in self._spoken if start < ended and began < end)
        woken = self._wake.match(said.text)
        text = said.text[woken.end() :] if woken else said.text
        if own:
            text = _without(text, own)
        if alarm := self.triage.hear(text):
            self._open_until, self._doubted = -math.inf, ""
            return AttentionDecision("alarm" if alarm.stops else "request", text)
        lately = any(began - end < DIRECTED_S for _, end, _ in self._spoken)
        if lately and not own and not said.doubtful and direction_in(text):
            return AttentionDecision("request", text)
        expected = began <= self._open_until
        if own or not (woken or (expected and text)):
            return None
        doubted, self._doubted, self._open_until = self._doubted, "", -math.inf
        if doubted and expected and assents(text):
            return AttentionDecision("request", doubted)
        if text and not said.doubtful:
            return AttentionDecision("request", text)
        self._doubted = text
        self.expect(ended)
        return AttentionDecision("confirm" if text else "listening", text)


def _without(heard: str, own: str) -> str:
    """What somebody else may have said over the robot."""
    known = re.findall(r"\w+", fold(own))
    return " ".join(
        word
        for word in re.findall(r"\w+", fold(heard))
        if not process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=SAME_WORD)
    )
