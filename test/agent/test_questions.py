"""Asking with a picture, against scripted skills and vision."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from kcare.cli.pictures import picture_file
from kcare.data.erasure import Eraser, Subject
from kcare.wiring.graph import ROBOT_NODES, NodeSpec
from kcare.wiring.lockstep import LocalBus, run_lockstep
from kcare_core import storage
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms.bus import Component
from kcare_core.config.setup import Settings, Setup
from kcare_core.declaration import dump_declarations
from kcare_skills.registry import declarations
from robot_agent.language.assent import assent_in
from robot_agent.memory import conversation, examples
from robot_agent.memory.store import MemoryStore

JPEG = b"\xff\xd8a thing"
SCOPE = "questions"


class Scripted(Component):
    """Skills that do as they declare, but doubt each thing on the table until they are told."""

    def __init__(self, bus, setup):
        self.bus, self.tracks, self.jpeg = bus, [7], JPEG
        self.steps, self.labels, self.confirmed = [], [], set()
        self.sensed = {("hand_empty",)}
        bus.serve(ports.LIST_SKILLS, self._list)
        bus.serve(ports.OBSERVE, lambda _: m.Observation(observed=tuple(self.sensed)))
        bus.serve(ports.LABEL, self._label)
        bus.serve_action(ports.RUN_SKILL, self._run)

    def _list(self, _):
        return m.Catalogue(declarations=dump_declarations(declarations()))

    def _label(self, request):
        self.labels.append(request)
        if request.answer == "yes":
            self.confirmed.add(request.name)
        elif request.answer:
            self.tracks.remove(request.id)
        return percepts.Portrait(jpeg=self.jpeg, model="toy", embedding=np.array([0.5, request.id]))

    async def _run(self, step, _):
        self.steps.append(f"{step.name} {step.inputs}")
        name, seen = step.inputs, set()
        if step.name == "find" and not self.tracks:
            return m.Observation(code=Code.ABSENT, message=f"I did not find the {name}")
        if step.name == "find" and name not in self.confirmed:
            data = json.dumps({"name": name, "id": self.tracks[0]})
            return m.Observation(code=Code.CLARIFY, message="I am not sure", data=data)
        held = next((atom[1] for atom in self.sensed if atom[0] == "holding"), "")
        if step.name == "find":
            self.sensed = {("hand_empty",), ("robot_at", "table"), ("found", name)}
            seen = {("on", name, "table")}
        elif step.name == "pick":
            self.sensed = {("holding", name)}
        elif step.name == "move":
            self.sensed = {("holding", held) if held else ("hand_empty",), ("robot_at", name)}
        else:
            self.sensed, seen = {("hand_empty",), ("robot_at", name)}, {("delivered", held, name)}
        return m.Observation(observed=tuple(self.sensed | seen))


def talk(*requests, **script):
    """Gives each result, and the stand-in. A number among the requests is a wait in seconds."""

    async def main(graph):
        vars(scripted := graph.components["skills"]).update(script)
        results = []
        for request in requests:
            if isinstance(request, float):
                await asyncio.sleep(request)
                continue
            task = m.Task(request) if isinstance(request, str) else request
            results.append(await (await graph.bus.start(ports.RUN_TASK, task)).result())
        return results, scripted

    own = [node for node in ROBOT_NODES if node.name in ("planner", "agent")]
    nodes = [NodeSpec("monitor", CalmMonitor), NodeSpec("skills", Scripted), *own]
    return run_lockstep(Setup(Settings()), main, nodes, scope=SCOPE)


class CalmMonitor(Component):
    def __init__(self, bus, setup):
        self._bus, self._states = bus, bus.publisher(ports.SAFETY_STATE)

    async def run(self):
        while True:
            self._states.publish(m.SafetyState(self._bus.now(), stopped=False))
            await asyncio.sleep(0.1)


def published(scripted):
    examples_ = scripted.bus.latched[ports.EXAMPLES.name].examples
    return [(each.name, each.matches, each.model, each.embedding.tolist()) for each in examples_]


@pytest.mark.parametrize(
    ("request_", "question"),
    [
        ("bring me the banana", "Is this the banana?"),
        ("바나나 가져다 줘", "이것이 바나나인가요?"),
        ("lấy cho tôi quả chuối", "Đây có phải là chuối không?"),
        ("this is my mug", "Is this your mug?"),
    ],
)
def test_a_doubt_ends_the_run_with_a_question_and_a_picture(request_, question):
    [asked], _ = talk(request_)
    assert (asked.code, asked.message) == (Code.CLARIFY, question)
    assert (asked.options, asked.picture) == (("yes", "no"), JPEG)


def test_a_question_is_not_retried():
    assert talk("bring me the banana")[1].steps == ["find banana"]


def test_a_question_is_no_lesson():
    talk("bring me the banana")
    assert conversation.Conversation(MemoryStore(storage.memory_file(SCOPE, True))).lessons() == []


def test_a_private_room_gives_a_question_without_a_picture():
    [asked], _ = talk("bring me the banana", jpeg=b"")
    assert (asked.options, asked.picture, picture_file(asked)) == (("yes", "no"), b"", "")


def test_a_yes_goes_on_in_the_language_of_the_request():
    (_, done), _ = talk("바나나 가져다 줘", "yes")
    assert (done.code, done.message) == (Code.OK, "바나나를 사용자에게 건네드렸습니다.")


def test_goals_that_were_reached_before_the_question_are_not_done_again():
    (_, done), scripted = talk("bring me the fork and the banana", "yes", confirmed={"fork"})
    assert (len(done.goals), done.code, scripted.steps.count("pick fork")) == (2, Code.OK, 1)


def test_given_goals_go_on_after_an_answer():
    (_, done), _ = talk(m.Task("a job", goals=(("holding", "banana"),)), "yes")
    assert (done.code, done.goals) == (Code.OK, (("holding", "banana"),))


def test_after_a_no_the_next_thing_is_asked_about():
    (_, again), scripted = talk("bring me the banana", "no", tracks=[7, 8])
    told = [
        percepts.LabelRequest(7),
        percepts.LabelRequest(7, "banana", "no"),
        percepts.LabelRequest(8),
    ]
    assert (again.code, scripted.labels) == (Code.CLARIFY, told)


def test_an_absent_thing_is_searched_for_once():
    [result], scripted = talk("bring me the banana", tracks=[])
    assert (result.code, scripted.steps) == (Code.ABSENT, ["find banana"])


def test_answers_are_published_again_after_a_restart():
    talk("bring me the banana", "no", "yes", tracks=[7, 8])
    kept = [("banana", False, "toy", [0.5, 7.0]), ("banana", True, "toy", [0.5, 8.0])]
    assert published(talk()[1]) == kept


@pytest.mark.parametrize("between", ["never mind", "where is the cup?", 301.0])
def test_a_question_that_was_passed_over_takes_no_answer(between):
    results, scripted = talk("bring me the banana", between, "yes")
    assert (results[-1].success, published(scripted)) == (False, [])


@pytest.mark.parametrize("request_", ["bring me my mug", "내 머그컵 가져다 줘"])
def test_a_thing_that_was_shown_once_wins_over_the_sites(request_):
    talk("this is my mug", "yes")
    assert talk(request_)[0][0].goals == (("delivered", "my mug", "user"),)


def test_a_thing_that_was_denied_is_not_taught():
    results, _ = talk("this is my banana", "no", "bring me my banana")
    assert results[-1].goals == (("delivered", "banana", "user"),)


def test_the_picture_is_in_the_runs_trace():
    [asked], _ = talk("bring me the banana")
    assert Path(picture_file(asked)).parent.name == asked.run_id


def test_the_picture_of_an_agent_on_another_machine_is_saved_here():
    [asked], _ = talk("bring me the banana")
    assert Path(picture_file(replace(asked, run_id="elsewhere"))).read_bytes() == JPEG


def test_forgetting_a_person_erases_the_answers():
    talk("this is my mug", "yes")
    Eraser(storage.folder(), Subject(("user",)), really=True).run("")
    assert MemoryStore(storage.memory_file(SCOPE, True)).examples() == {}


def test_past_the_limit_the_oldest_answer_that_teaches_no_name_goes(monkeypatch):
    async def add():
        kept = examples.ExampleMemory(store, LocalBus().publisher(ports.EXAMPLES))
        for name in ("my mug", "fork", "spoon"):
            kept.add(percepts.Example(name, True, "toy", np.ones(2)), 0.0)

    monkeypatch.setattr(examples, "MAX_EXAMPLES", 2)
    store = MemoryStore(None)
    asyncio.run(add())
    assert [each.name for each in store.examples().values()] == ["my mug", "spoon"]


@pytest.mark.parametrize(
    ("meaning", "texts"),
    [
        (
            "yes",
            ["Yes!", "yes please", "yes, it is", "ok", "네", "네 맞아요", "đúng rồi ạ", "vang"],
        ),
        ("no", ["no", "No, it isn't.", "no thanks", "아니요", "không phải", "khong"]),
        ("retract", ["never mind", "cancel", "취소", "thôi"]),
        ("", ["", "please", "yes no", "no, bring me the cup", "yes " * 99]),
    ],
)
def test_only_a_plain_yes_or_no_is_an_answer(meaning, texts):
    assert [assent_in(text) for text in texts] == [meaning] * len(texts)
