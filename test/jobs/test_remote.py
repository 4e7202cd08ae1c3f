"""A remote target, against stand-ins that fail on purpose."""

import contextlib
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from kcare_core.remote.msgpack_numpy import pack, unpack
from kcare_core.remote.policy_io import PolicyInput, inputs_of
from support.job_store import configure, free_port

IMAGE = np.arange(48, dtype=np.uint8).reshape(4, 4, 3)
INPUTS = {"observation/image": {"source": "image", "dtype": "uint8", "shape": [4, 4, 3]}}


@contextlib.contextmanager
def listening(handler):
    def quietly(socket):
        with contextlib.suppress(ConnectionClosed):
            handler(socket)

    with serve(quietly, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"127.0.0.1:{server.socket.getsockname()[1]}"


@pytest.fixture
def remote(kcare):
    def run(text="pick it up", actions=None, replies=None, envelope=None, config=None, **declared):
        chunks, asked = [], []

        def simulator(socket):
            for request in map(unpack, socket):
                kind = request["type"]
                chunks.extend([request["payload"]["actions"]] if "chunk" in kind else [])
                payload = {
                    "target.describe": {"action_contract": {"shape": ["T", 2]}},
                    "target.observe": {"image": IMAGE},
                    "agent_tool.call": {"ok": True},
                    **(replies or {}),
                }.get(kind, {"success": len(chunks) >= 2})
                kind = kind.replace("observe", "observation").replace("call", "result")
                socket.send(pack(request | {"type": kind, "payload": payload} | (envelope or {})))

        def policy(socket):
            socket.send(pack({}))
            for message in socket:
                assert b"__ndarray__" in message
                asked.append(unpack(message))
                good = np.array([[0.1, -3.0]], np.float32)
                reply = good if actions is None else actions
                socket.send(reply if isinstance(reply, str) else pack({"actions": reply}, True))

        with listening(simulator) as endpoint, listening(policy) as server:
            adapter = {"inputs": INPUTS, "actions": {"size": 2, "chunk": 2, **declared}}
            target = {"kind": "remote", "endpoint": f"targetws://{endpoint}", "adapter": adapter}
            target |= {"policy": f"openpi://{server}", "clamp": [1, 0.5], "tools": "wave"}
            configure(lease_s=600, targets={"far": target | {"timeout_s": 300} | (config or {})})
            number = kcare("jobs", "add", text, "--target", "far")[1]["id"]
            kcare("jobs", "add", "not for a remote target")
            assert [job["id"] for job in kcare("jobs", "work", "far", "--drain")[1]["jobs"]] == [
                number
            ]
        return kcare("jobs", "show", number)[1], chunks, asked

    return run


def test_a_policy_s_actions_are_clamped_and_sent_until_the_target_succeeds(remote):
    job, chunks, asked = remote()
    assert (job["status"], job["verdict"], len(job["artifacts"])) == ("succeeded", "success", 1)
    assert np.allclose(chunks, [[[0.1, -0.5]]] * 2)
    assert asked[0]["prompt"] == "pick it up" and (asked[0]["observation/image"] == IMAGE).all()


@pytest.mark.parametrize(
    ("fault", "code", "found"),
    [
        (
            {"size": 2, "replies": {"target.describe": {"action_contract": {"shape": ["T", 7]}}}},
            "action",
            "7",
        ),
        ({"replies": {"target.observe": {"image": IMAGE[:2]}}}, "observation", "(2, 4, 3)"),
        ({"replies": {"target.observe": {"image": IMAGE / 255}}}, "observation", "float64"),
        ({"replies": {"target.observe": {"rgb": IMAGE}}}, "observation", "rgb"),
        ({"actions": np.zeros((1, 3), np.float32)}, "action", "(1, 3)"),
        ({"actions": np.zeros((9, 2), np.float32)}, "action", "9"),
        ({"actions": np.zeros((1, 2))}, "action", "float64"),
        ({"actions": np.full((1, 2), np.nan, np.float32)}, "action", "NaN"),
        ({"actions": "Traceback: out of memory"}, "server", "out of memory"),
        ({"envelope": {"seq": 99}}, "server", "seq"),
        (
            {"envelope": {"type": "runtime.error", "payload": {"message": "no GPU"}}},
            "server",
            "no GPU",
        ),
        ({"text": "erase::{}"}, "skills", "erase"),
        ({"text": "wave::[1"}, "skills", "[1"),
    ],
)
def test_preflight_refuses_what_does_not_fit_and_sends_no_action(remote, fault, code, found):
    job, chunks, _ = remote(**fault)
    [why] = job["refusal"]
    assert (job["status"], chunks, why["code"], found in why["found"]) == (
        "rejected",
        [],
        code,
        True,
    )
    assert why.keys() == {"code", "field", "expected", "found", "fix"}


def test_a_declared_adapter_cuts_and_casts_and_a_listed_tool_is_called(remote):
    job, chunks, _ = remote(actions=np.zeros((9, 2)), steps=["cut", "Cast"])
    assert (job["status"], chunks[0].shape, chunks[0].dtype) == ("succeeded", (2, 2), np.float32)
    assert remote('wave::{"times": 2}')[0]["status"] == "succeeded"


def test_success_needs_the_last_status_and_a_server_that_is_there(remote):
    job, *_ = remote(replies={"target.execution_status": {"success": False}})
    assert (job["status"], job["code"], job["verdict"]) == ("failed", "unverified", "failure")
    job, *_ = remote(config={"endpoint": f"targetws://127.0.0.1:{free_port()}"})
    assert (job["status"], job["refusal"][0]["code"]) == ("rejected", "server")


def test_inputs_are_turned_resized_and_joined_as_declared():
    declared = {
        "image": PolicyInput(
            source="rgb", dtype="uint8", shape=(2, 2, 3), steps=("rotate_180", "resize")
        ),
        "state": PolicyInput(source=("x", "axis_angle(q)"), dtype="float32", shape=4, steps="cast"),
    }
    made = inputs_of(declared, {"rgb": IMAGE, "x": np.ones(1), "q": np.array([0, 0, 1.0, 0])})
    assert made["image"][0, 0, 0] > made["image"][1, 1, 0]
    assert made["state"] == pytest.approx([1, 0, 0, np.pi])


PARTS = st.sampled_from(["O", "<f4", "x", b"1234", [1], [-2, 9], None, 2**40])


@given(
    st.binary(max_size=40)
    | st.fixed_dictionaries(
        {"__ndarray__": st.just(True)}, optional=dict.fromkeys(("data", "dtype", "shape"), PARTS)
    ).map(pack)
)
def test_any_message_gives_plain_data_or_a_value_error(message):
    with contextlib.suppress(ValueError):
        assert getattr(unpack(message), "dtype", np.dtype(int)).kind in "biuf"
