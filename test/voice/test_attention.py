"""What an open microphone takes for a request."""

import numpy as np
import pytest

from kcare.voice.attention import Attention, AttentionDecision
from kcare.voice.utterances import CHUNK, PAUSE, Utterances
from kcare.voice.whisper import Transcript
from kcare_core.config.setup import Settings


@pytest.fixture
def attention():
    return Attention(Settings().wake_words)


def hear(attention, text, at=100.0, doubtful=False):
    return attention.hear(Transcript(text, "en", doubtful), at, at + 2)


@pytest.mark.parametrize(
    ("said", "reaction"),
    [
        ("Hey, Robot! Bring me the cup.", AttentionDecision("request", "Bring me the cup.")),
        ("로봇아, 컵 가져다줘", AttentionDecision("request", "컵 가져다줘")),
        ("Rô bốt ơi, lấy cái cốc", AttentionDecision("request", "lấy cái cốc")),
        ("Stop!", AttentionDecision("alarm", "Stop!")),
        ("살려주세요", AttentionDecision("alarm", "살려주세요")),
        ("Bring me the cup.", None),
        ("Robots bring cups.", None),
        ("The robot brought me the cup.", None),
        ("", None),
    ],
)
def test_only_an_alarm_needs_no_wake_word(attention, said, reaction):
    assert hear(attention, said) == reaction


def test_the_button_or_a_lone_wake_word_opens_one_short_window(attention):
    assert hear(attention, "Robot.").kind == "listening"
    assert hear(attention, "Go to the table", 105).kind == "request"
    assert hear(attention, "Go to the table", 108) is None
    attention.expect(200)
    assert hear(attention, "Go to the table", 211) is None
    attention.expect(300)
    assert hear(attention, "Go to the table", 301).kind == "request"


def test_a_doubtful_transcript_waits_for_a_yes_but_an_alarm_does_not(attention):
    assert hear(attention, "Robot, bring the cup", doubtful=True).kind == "confirm"
    assert hear(attention, "Yes.", 104) == AttentionDecision("request", "bring the cup")
    hear(attention, "Robot, bring the cup", 200, doubtful=True)
    assert hear(attention, "Robot, yes", 260) != AttentionDecision("request", "bring the cup")
    assert hear(attention, "Help!", 300, doubtful=True).kind == "alarm"


def test_its_own_voice_is_never_a_request_but_a_stop_over_it_is_heard(attention):
    attention.expect(99)
    attention.speaks(own := "Robot, I will stop and call for help.", 99, 104)
    assert hear(attention, own) is None
    attention.speaks("I am going to the table.", 200, 204)
    assert hear(attention, "I am going to stop the table", 200).kind == "alarm"


def test_a_click_is_no_utterance_and_endless_speech_is_cut():
    def lengths(*runs):
        reader = Utterances(lambda chunk: chunk[0])
        chunks = [np.full(CHUNK, level) for level, count in runs for _ in range(count)]
        return [len(each) // CHUNK for each in map(reader.read, chunks) if each is not None]

    assert lengths((0, 99), (1, 2), (0, 99)) == []
    assert lengths((1, 30), (0, 5), (1, 30), (0, 99)) == [65 + PAUSE]
    assert len(lengths((1, 2000))) == 2
