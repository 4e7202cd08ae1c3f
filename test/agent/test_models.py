"""The planners that ask a model, against a stand-in for each way in which servers go wrong."""

import json
import threading
from importlib.metadata import EntryPoint

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kcare_core.codes import Code, ConfigError
from kcare_core.comms.messages import Step
from kcare_core.comms.planning import Claim, PlanRequest
from kcare_core.config.setup import Settings
from kcare_lab.bench.recovery.faults import dead_url
from kcare_lab.bench.recovery.scripted import completion
from kcare_skills.registry import declarations
from robot_agent.context import Context
from robot_agent.memory.beliefs import Beliefs
from robot_agent.planner import PlanningService, plan_without_robot
from robot_agent.planners import Proposal, llm_client, registry, sage
from robot_agent.symbolic.gate import Gate
from support.lockstep import HOME
from support.model_server import ORDERS, SPILT, StandInModel, tool

WIPED, CUP = ("wiped", "counter"), ("delivered", "cup", "user")
GATE, FETCH = Gate(HOME, declarations()), "bring me the cup"
START = Beliefs(HOME, 0.0).state([("hand_empty",)], 0.0)


def ask(standin, instruction="", goals=(), context=None, **more):
    request = PlanRequest(
        instruction, goals, tuple(START), "", (context or Context()).model_dump_json()
    )
    return PlanningService(Settings(llm_url=standin.url, **more)).plan(GATE, request)


def test_an_indirect_request_takes_one_seeded_call_and_moves_nothing_until_it_is_confirmed():
    with StandInModel() as standin:
        asked = standin.plan(SPILT, seed=7)
        assert (asked.code, asked.steps, asked.options) == (Code.CLARIFY, (), ("yes",))
        assert "counter is wiped" in asked.message
        assert (standin.requests[0]["seed"], standin.requests[0]["temperature"]) == (7, 0)
        assert "I spilled my tea on the desk" in standin.requests[0]["messages"][0]["content"]
        made = standin.plan(SPILT, "yes")
        assert (made.code, made.goals, made.llm_calls) == (Code.OK, (WIPED,), 1)
        assert standin.plan(SPILT, "no").code is Code.CANCELLED


@pytest.mark.parametrize("request_", [FETCH, "get the bottle", "don't get the cup", "hit the user"])
def test_what_the_grammar_settles_never_reaches_the_model(request_):
    with StandInModel() as standin:
        assert standin.plan(request_) == plan_without_robot(request_, HOME, declarations())
        assert standin.requests == []


def test_a_thing_that_the_model_makes_up_is_not_grounded():
    with StandInModel(ORDERS.replace("wipe", "bring").replace('""', '"weather"')) as standin:
        made = standin.plan(SPILT, "yes")
    assert (made.code, "no weather" in made.message) == (Code.NOT_UNDERSTOOD, True)


CUT_OFF = 200, {"choices": [{"message": {"content": ORDERS[:20]}, "finish_reason": "length"}]}
NO_FORMAT = 400, {"error": {"message": "response_format is not supported"}}
NO_SEED = 400, [{"error": {"message": 'Unknown name "seed": Cannot find field.'}}]


@pytest.mark.parametrize(
    "replies",
    [
        [f"```json\n{ORDERS}\n```"],
        [f'<think>Perhaps {{"orders": []}}?</think>Sure! {ORDERS} Anything else?'],
        ["I would be glad to wipe that up.", ORDERS],
        ['{"orders": [{"verb": "mop"}]}', ORDERS],
        [CUT_OFF, ORDERS],
        [(429, {"error": "slow down"}), (503, {}), ORDERS],
        [NO_FORMAT, lambda request: "response_format" not in request and ORDERS],
        [NO_SEED, lambda request: "seed" not in request and ORDERS],
    ],
)
def test_a_usable_answer_is_got_from_a_server_with_quirks(replies, monkeypatch):
    monkeypatch.setattr(llm_client, "WAIT_S", 0.0)
    with StandInModel(*replies, "never", "never") as standin:
        made = standin.plan(SPILT, "yes")
    assert (made.goals, made.llm_calls, made.notice) == ((WIPED,), len(replies), "")


@pytest.mark.parametrize(
    ("replies", "reason"),
    [
        (["Hello!"] * 2, "no JSON object"),
        ([CUT_OFF] * 2, "cut off by the token limit"),
        ([(429, {})] * 3, "answered 429"),
        ([(400, [{"error": {"message": "API key not valid"}}])], "API key not valid"),
        ([(200, "<html>")], "no chat completion"),
        ([completion("x" * 300_000)], "no chat completion"),
        ([(200, completion(ORDERS)[1] | {"usage": {"prompt_tokens": 20}})], "cut the prompt"),
    ],
)
def test_a_server_that_gives_nothing_usable_is_named(replies, reason, monkeypatch):
    monkeypatch.setattr(llm_client, "WAIT_S", 0.0)
    with StandInModel(*replies) as standin:
        made = standin.plan(SPILT, "yes")
    assert (made.code, made.steps) == (Code.NOT_UNDERSTOOD, ())
    assert ("offline planner took over" in made.message, reason in made.message) == (True, True)


def test_a_server_that_hangs_is_given_up():
    released = threading.Event()
    with StandInModel(lambda _: released.wait(60) and None) as standin:
        assert "in time" in standin.plan(SPILT, llm_timeout_s=1).notice
        released.set()


@pytest.mark.parametrize("planner", ["react", "program"])
def test_with_the_server_down_the_offline_planner_takes_over(planner):
    with dead_url() as url:
        made = plan_without_robot(
            FETCH,
            HOME,
            declarations(),
            planning_service=PlanningService(Settings(llm_url=url, planner=planner)),
        )
    assert (len(made.steps), "server is down" in made.notice) == (5, True)


def test_a_key_is_sent_and_never_shown_and_a_makers_key_goes_to_nobody_else(monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-theirs")
    with StandInModel() as standin:
        standin.plan(SPILT)
        assert "sk-theirs" not in str(standin.headers)
    monkeypatch.setenv("KCARE_LLM_KEY", "sk-secret\n")
    with StandInModel((401, {"error": "Incorrect key: sk-secret"})) as standin:
        made = standin.plan(SPILT)
        assert "Bearer sk-secret" in standin.headers[0].values()
    assert ("401" in made.message, "sk-secret" in f"{made}{caplog.text}") == (True, False)


@pytest.mark.parametrize(
    "replies",
    [
        [tool("move", '{"place": "Dining Table"}')],
        [tool("move", {"place": "table"})],
        ['```json\n{"name": "move", "arguments": {"place": "table"}}\n```'],
        [tool("move", '{"place": '), None],
        [tool("pick", '{"object": "cup"}'), None],
        [tool("movej", '{"pose": "stow"}'), None],
        ["First I will move.", lambda request: "tools" in request and "As I said."],
    ],
)
def test_react_takes_one_gated_tool_call_and_sends_none_back(replies):
    with StandInModel(*replies) as standin:
        made = standin.plan(FETCH, planner="react")
    (step,) = made.steps
    assert (step.name, GATE.skills["move"].bind(step.inputs, HOME)) == ("move", {"place": "table"})
    assert (made.stepwise, made.llm_calls) == (True, len(replies))
    roles = {message["role"] for request in standin.requests for message in request["messages"]}
    assert roles == {"system", "user"}  # So Gemini can miss no thought_signature.


def test_a_spent_budget_or_a_small_window_asks_nothing():
    with StandInModel() as standin:
        spent = ask(standin, goals=(CUP,), context=Context(tokens_left=100), planner="react")
        long = Context(lessons=["x" * 20_000])
        assert "llm_context" in ask(standin, goals=(CUP,), context=long, planner="react").notice
        assert ("budget" in spent.notice, len(spent.steps), standin.requests) == (True, 5, [])


def test_sage_repairs_by_search_and_asks_only_where_that_fails(monkeypatch):
    context = Context(history=["pick cup failed"], failed=True)
    with StandInModel() as standin:
        searched = ask(standin, goals=(CUP,), context=context)
        assert (len(searched.steps), searched.llm_calls) == (5, 0)
        search = sage.search
        monkeypatch.setattr(sage, "search", lambda gate, _, goals: search(gate, frozenset(), goals))
        written = ask(standin, goals=(CUP,), context=context)
        assert (written.steps, written.llm_calls) == (searched.steps, 1)
        assert "pick cup failed" in standin.requests[0]["messages"][1]["content"]


def test_steps_that_a_model_has_refined_are_gated_again(monkeypatch):
    search = sage.search
    monkeypatch.setattr(sage, "search", lambda gate, _, goals: search(gate, frozenset(), goals))
    wrong = json.dumps({"steps": [{"skill": "pick", "inputs": "cup"}]})
    with StandInModel(wrong, wrong) as standin:
        made = ask(standin, goals=(CUP,), context=Context(history=["it failed"], failed=True))
    assert (made.success, made.steps, made.llm_calls) == (False, (), 2)


def test_verified_runs_are_examples_and_a_long_talk_is_summed_up_to_fit():
    turns = [(f"request {n} " + "la " * 40, "Done.") for n in range(60)]
    past = [("I spilled my soup", [("wiped", "tray")])]
    with StandInModel(ORDERS, "They talked.") as standin:
        made = ask(standin, SPILT, context=Context(turns=turns, examples=past), llm_context=2048)
    first = "".join(message["content"] for message in standin.requests[0]["messages"])
    assert ("I spilled my soup" in first, "request 59" in first, "request 0" in first) == (
        True,
        True,
        False,
    )
    assert (made.code, made.summary) == (Code.CLARIFY, "They talked.")


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("Agrees.", "yes"),
        ("It contradicts it", "no"),
        ("It does not, it agrees", "unknown"),
        ("?", "unknown"),
    ],
)
def test_a_look_is_yes_no_or_unknown(reply, verdict):
    with StandInModel(reply) as standin:
        assert (
            PlanningService(Settings(llm_url=standin.url)).check(Claim("so", b"jpg")).message
            == verdict
        )
    assert standin.requests[0]["messages"][1]["content"][1]["image_url"]["url"].endswith("anBn")


class Rash:
    def propose(self, problem, model):
        return Proposal(
            (Step("move", "shelf"), Step("find", "red bottle"), Step("pick", "red bottle"))
        )


def test_another_packages_planner_is_found_and_gated(monkeypatch):
    points = [EntryPoint("rash", f"{__name__}:Rash", registry.ENTRY_POINTS)]
    monkeypatch.setattr(registry, "entry_points", lambda group: points)
    made = plan_without_robot(
        FETCH, HOME, declarations(), planning_service=PlanningService(Settings(planner="Rash"))
    )
    assert (made.steps, "holding(red bottle), which was not asked for" in made.message) == (
        (),
        True,
    )
    with pytest.raises(ConfigError, match="valid choices: rash, sage, react, program"):
        PlanningService(Settings(planner="wise"))


NAMES = st.sampled_from([name for name, _ in HOME.entries()]) | st.text(max_size=12)
JSON = st.recursive(
    st.none() | st.floats() | NAMES,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2),
    max_leaves=4,
)
VERBS = st.sampled_from(["bring", "put", "throw away", "open", "go", "wipe"])
REPLIES = st.one_of(
    st.text(max_size=40),
    JSON.map(lambda body: (200, body)),
    st.builds(
        tool,
        st.sampled_from(list(GATE.skills)),
        JSON | st.dictionaries(st.sampled_from(["place", "object", "destination"]), NAMES),
    ),
    st.fixed_dictionaries({"verb": VERBS, "object": NAMES, "place": NAMES}).map(
        lambda order: json.dumps({"orders": [order]})
    ),
)


@pytest.fixture(scope="module")
def minds():
    with StandInModel() as standin:
        yield (
            standin,
            {
                p: PlanningService(Settings(llm_url=standin.url, planner=p))
                for p in ("sage", "react")
            },
        )


@settings(max_examples=150)
@given(st.lists(REPLIES, min_size=2, max_size=2))
def test_no_reply_causes_a_crash_or_a_step_without_a_valid_goal(minds, replies):
    standin, planning_service = minds
    standin.replies = list(replies)
    guess = plan_without_robot(
        SPILT, HOME, declarations(), planning_service=planning_service["sage"]
    )
    assert (guess.success, guess.steps) == (False, ())
    standin.replies = list(replies)
    made = plan_without_robot(
        FETCH, HOME, declarations(), planning_service=planning_service["react"]
    )
    assert made.goals == (CUP,)
    GATE.admit(made.steps[0], START, [CUP])
