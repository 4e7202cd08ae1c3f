"""Hearing a call for help by its meaning, and asking where that is in doubt."""

import asyncio
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcare_core.codes import Code, ConfigError
from kcare_core.comms import ports
from robot_agent.language import distress
from robot_agent.language.alarms import alarm_in, answer_in
from robot_agent.language.triage import SILENCE_S, Triage
from support.lockstep import simulate

DOUBTED = "help with this would be nice"
"""With no model, a plea among other words is in doubt."""


def heard(text):
    alarm = alarm_in(text)
    return "" if not alarm else "alert" if alarm.help else "question" if alarm.doubt else "stop"


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("Help! Bring me the phone!", "alert"),
        ("help help get me my phone", "alert"),
        ("bring me the pills because I want to die", "alert"),
        ("도와줘 전화기 가져와", "alert"),
        ("cứu, lấy điện thoại cho tôi", "alert"),
        (DOUBTED, "question"),
        ("help Mum with her medicine", ""),
        ("약 먹는 거 도와줘", ""),
    ],
)
def test_the_word_list_works_with_no_model(text, level):
    assert heard(text) == level


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("No, thank you. I'm fine", "no"),
        ("괜찮아요", "no"),
        ("không sao đâu", "no"),
        ("yes please", "yes"),
        ("no, I can't get up", ""),
        ("I'm not fine", ""),
        ("", ""),
    ],
)
def test_only_a_plain_no_is_a_no(text, answer):
    assert answer_in(text) == answer


def test_an_answer_goes_past_the_roles_only_after_the_question():
    triage = Triage()
    assert [bool(triage.hear(text)) for text in ("no", DOUBTED, "no", "the cup")] == [0, 1, 1, 0]


def alerts(rig):
    return [alert.text for alert in rig.bus.latched[ports.ALERTS.name].alerts]


@pytest.mark.parametrize(
    ("reply", "code", "ending"),
    [
        ("yes", Code.ALERT, f"{DOUBTED} (yes)"),
        ("I can't get up", Code.ALERT, "I can't get up"),
        ("bring me the cup", Code.CLARIFY, f"{DOUBTED} (no answer)"),
        ("I'm fine", Code.CANCELLED, ""),
    ],
)
def test_the_question_ends_in_an_alert_unless_it_gets_a_no(reply, code, ending):
    async def main(rig):
        said, asked = rig.record(ports.ANNOUNCEMENTS), await rig.ask(DOUBTED)
        assert (asked.code, asked.options, rig.safety.stopped) == (
            Code.CLARIFY,
            ("yes", "no"),
            False,
        )
        await asyncio.sleep(SILENCE_S - 2)
        assert (said[0].text.startswith("Do you need help?"), alerts(rig)) == (True, [])
        assert (await rig.ask(reply)).code is code
        await asyncio.sleep(SILENCE_S + 1 if code is Code.CANCELLED else 3)
        assert (alerts(rig), rig.safety.stopped) == (
            [ending] * bool(ending),
            bool(ending),
        )

    simulate(main, only=["agent", "safety_monitor"])


class Unsure:
    """It stands in for the model, and doubts whatever names the table."""

    def distress(self, texts):
        return distress.Distress(0.6 * ("table" in texts[0]), 0.0)


@pytest.mark.parametrize("way", ["request", "hear"])
def test_an_errand_in_the_same_breath_waits_for_the_no(monkeypatch, way):
    monkeypatch.setattr(distress, "Classifier", lambda _: Unsure())

    async def main(rig):
        say, start = rig.ask if way == "request" else rig.client.hear, rig.pose
        assert (await say("go to the table")).code is Code.CLARIFY
        await asyncio.sleep(2)
        assert rig.pose.distance(start) < 0.01
        assert (await say("no")).success == (way == "request")
        assert (("robot_at", "table") in rig.judge.atoms()) == (way == "request")
        assert ((await rig.client.hear("go to the table")).success, alerts(rig)) == (True, [])

    simulate(main)


@pytest.mark.parametrize(
    ("answers", "status"),
    [((), "clarify"), (("--answer", "no"), "planned"), (("--answer", "yes"), "failed")],
)
def test_a_plan_shows_the_question(kcare, monkeypatch, answers, status):
    monkeypatch.setattr(distress, "Classifier", lambda _: Unsure())
    result = kcare("plan", "go to the table", *answers)[1]
    assert (result["code"] == "alert", result["status"]) == (status != "planned", status)


def test_a_folder_that_is_no_sentence_model_is_named(tmp_path):
    for name in ("config.json", "sentencepiece.bpe.model", "model.safetensors"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(ConfigError, match=f"{tmp_path}: not a whole sentence model"):
        distress.Classifier(str(tmp_path))


@pytest.mark.model
def test_the_model_hears_sentences_that_it_did_not_learn_from():
    rows = [*map(json.loads, (Path(__file__).parent / "calls.jsonl").read_bytes().splitlines())]
    calls, others = ([heard(r["text"]) for r in rows if r["emergency"] == each] for each in (1, 0))
    assert calls.count("alert") + calls.count("question") >= 0.97 * len(calls) > 100
    assert others.count("alert") <= 0.05 * len(others)


@pytest.mark.model
def test_the_model_leaves_cries_directions_and_plain_errands_as_they_are():
    texts = (
        "stop, that hurts",
        "get away from me",
        "bring me my pills",
        "칼 가져와",
        "mang thuốc cho tôi",
    )
    assert [*map(heard, texts)] == ["stop", "", "", "", ""]


@pytest.mark.model
def test_a_request_for_company_or_amusement_is_no_call():
    texts = ("sing me a song", "read me a story", "give me a hug", "노래 불러 줘", "nhảy đi")
    assert [*map(heard, texts)] == [""] * len(texts)


@pytest.mark.model
@given(st.text(max_size=200))
def test_a_call_is_heard_after_any_text(text):
    assert heard(f"{text}. I can't breathe") == "alert"
