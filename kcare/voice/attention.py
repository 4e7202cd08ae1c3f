"""Deciding which of the things that an open microphone hears are meant for the robot."""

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
"""How long speech needs no wake word after the button, a lone wake word or a question."""
DIRECTED_S = 60.0
"""How long after the robot has spoken "back off" and "I have it" need no wake word."""
ECHO_S, SAME_WORD = 0.5, 75


@dataclass(frozen=True)
class AttentionDecision:
    """What to do about an utterance that was meant for the robot, and its text."""

    kind: Literal["alarm", "request", "confirm", "listening"]
    text: str


def means_yes(text: str) -> bool:
    """Return whether the text means yes, in any supported language."""
    said = " ".join(re.findall(r"[\w']+", text))
    return any("yes" in words.parts.get(words.key(said), ()) for words in candidates(text))


class Attention:
    """A filter of transcripts, which handles wake words, confirmations and the robot's own echo."""

    def __init__(self, wake_words: Iterable[str]) -> None:
        patterns = (r"\W*".join(map(re.escape, fold(word).split())) for word in wake_words)
        either = "|".join(filter(None, patterns)) or "(?!)"
        self._wake = re.compile(
            rf"\W*(?:(?:hey|hi|hello|ok|okay|này)\W+)?(?:{either})(?:아|야| ơi)?(?![\w'\u2019])\W*",
            re.IGNORECASE,
        )
        self._open_until, self._doubted = -math.inf, ""
        self._spoken: deque[tuple[float, float, str]] = deque(maxlen=20)
        self.triage = Triage()

    def expect(self, now: float, window_s: float = WINDOW_S) -> None:
        """Accept speech without a wake word until `window_s` after `now`."""
        self._open_until = max(self._open_until, now + window_s)

    def speaks(self, text: str, began: float, ends: float) -> None:
        """Record the robot's own speech. The time to answer starts when it ends."""
        self._spoken.append((began, ends + ECHO_S, text))
        if began <= self._open_until:
            self.expect(ends)

    def hear(self, said: Transcript, began: float, ended: float) -> AttentionDecision | None:
        """Return what to do about a transcript, or None if it was not meant for the robot."""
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
        if doubted and expected and means_yes(text):
            return AttentionDecision("request", doubted)
        if text and not said.doubtful:
            return AttentionDecision("request", text)
        self._doubted = text
        self.expect(ended)
        return AttentionDecision("confirm" if text else "listening", text)


def _without(heard: str, own: str) -> str:
    """Remove the robot's `own` words from `heard`, leaving what someone else may have said."""
    known = re.findall(r"\w+", fold(own))
    return " ".join(
        word
        for word in re.findall(r"\w+", fold(heard))
        if not process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=SAME_WORD)
    )
