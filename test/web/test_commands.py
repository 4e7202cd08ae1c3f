"""What the API has the robot do, and what it tells of that."""

import json

from kcare_core.codes import Code, Failure
from kcare_web.live.events import KEPT, Events

WAIT = {"wait": 600}


def test_a_question_its_answer_and_the_run_s_trace(served):
    carer, admin = served.person("operator", "carer"), served.person("admin")
    asked = carer.post("requests", json={"text": "pick up the bottle"}, params=WAIT).json()
    assert (asked["status"], asked["result"]["options"]) == (
        "clarify",
        ["red bottle", "blue bottle"],
    )
    stale = carer.post("answers", json={"run_id": "old", "text": "red"}, params=WAIT)
    assert (stale.status_code, stale.json()["code"]) == (409, "precondition")
    answer = {"run_id": asked["result"]["run_id"], "text": "blue"}
    started = carer.post("answers", json=answer)
    assert (started.status_code, started.json()["status"]) == (202, "running")
    done = carer.get(f"work/{started.json()['id']}", params=WAIT).json()
    assert (done["status"], done["result"]["goals"]) == ("succeeded", [["holding", "blue bottle"]])
    places = {each["name"]: each["place"] for each in carer.get("world").json()["objects"]}
    assert (places["blue bottle"], places["cup"]) == ("gripper", "table")
    run = f"runs/{carer.get('runs').json()[0]['run_id']}"
    frame = next(r["text"] for r in carer.get(run).json()["records"] if r["kind"] == "frame")
    assert carer.get(f"{run}/frames/{frame}").content.startswith(b"\xff\xd8")
    assert carer.get(f"{run}/frames/..%2F..%2Fweb").status_code == 404
    newest = admin.get("log").json()[0]
    assert (newest["account"], newest["action"], newest["detail"]) == ("carer", "answer", "blue")


def test_a_retried_request_runs_once(served):
    carer, key = served.person("operator"), {"Idempotency-Key": "k"}
    body = {"text": "where is the cup?"}
    tries = [carer.post("requests", json=body, headers=key, params=WAIT).json() for _ in range(3)]
    assert ({each["id"] for each in tries}, tries[2]["status"]) == ({tries[0]["id"]}, "succeeded")
    assert len(carer.get("runs").json()) == 1
    assert carer.post("requests", json={"text": "go home"}, headers=key).status_code == 422


def test_one_has_control_and_anyone_stops(served):
    first, second = served.person("operator", "first"), served.person("operator", "second")
    viewer, step = served.person("viewer"), {"name": "move", "inputs": "counter"}
    moving = first.post("skills", json=step).json()
    refused = second.post("skills", json=step).json()
    assert (refused["code"], "first has control" in refused["message"]) == ("busy", True)
    assert viewer.post("requests", json={"text": "도와주세요"}).json()["code"] == "alert"
    assert viewer.get(f"work/{moving['id']}", params=WAIT).json()["code"] == "estop"
    [alert] = viewer.get("state").json()["alerts"]
    assert second.post("acknowledge", json={"id": alert["id"]}).status_code == 200
    assert second.post("reset").json()["code"] == "busy"
    assert second.post("control", json={}).status_code == 409
    assert second.post("control", json={"take_over": True}).status_code == 204
    assert second.post("reset").status_code == 200
    state = viewer.get("state").json()
    assert (state["alerts"], state["control"]["name"]) == ([], "second")


def test_a_stream_goes_on_where_it_was_left(served):
    carer = served.person("operator")
    seen = (stream := served.stream(carer)).next("state")["id"]
    stream.socket.close()
    carer.post("requests", json={"text": "where is the cup?"}, params=WAIT)
    stream, missed = served.stream(carer, seen), []
    while not (missed and missed[-1]["data"]["state"] == "ended"):
        missed.append(stream.next("run", "state"))
    assert {event["kind"] for event in missed} == {"run"}
    assert "table" in missed[-1]["data"]["message"]


def test_a_reader_that_is_too_far_behind_gets_the_state():
    events = Events()
    first = events.last
    for count in range(KEPT + 1):
        events.set_state("count", count)
    assert len(events.after(first + 1)) == KEPT
    assert events.after(events.last) == []
    for seen in (first, 0, events.last + 1):
        assert [json.loads(text)["data"] for text in events.after(seen)] == [{"count": KEPT}]


def test_a_drive_command_that_is_late_wrong_or_not_allowed_is_refused(served):
    viewer, first, second = (
        served.stream(served.person(role, name))
        for role, name in (("viewer", "v"), ("operator", "first"), ("operator", "second"))
    )
    now = first.next("pulse")["data"]["sent"]
    for stream, linear, sent, code in (
        (viewer, 1, now, "refused"),
        (first, 2, now, "bad_input"),
        (first, 1, now - 5, "timeout"),
        (second, 1, now, "busy"),
    ):
        stream.drive(linear, sent)
        assert stream.next("refusal")["data"]["code"] == code
    assert served.app_state.teleop.driver is None


def test_a_disk_that_fails_takes_no_control_away(served, monkeypatch):
    async def full(*_):
        raise Failure(Code.STORE_UNAVAILABLE, "the log cannot be kept: database or disk is full")

    viewer, operator = served.person("viewer"), served.person("operator")
    monkeypatch.setattr(served.app_state.log, "_do", full)
    assert viewer.post("requests", json={"text": "I've fallen"}).json()["code"] == "alert"
    assert operator.post("cancel").json()["code"] == "precondition"
    for route in ("release", "acknowledge", "reset"):
        first, again = (
            operator.post(route, json={"id": 1}, headers={"Idempotency-Key": route}) for _ in "12"
        )
        assert (first.status_code, first.json()["id"]) == (200, again.json()["id"])


def test_only_an_admin_overrules_the_rules_for_a_medicine(served):
    order = {"verb": "allow", "name": "pill box", "reason": "she dropped it"}
    assert served.person("operator").post("medicine", json=order).status_code == 403
    admin = served.person("admin", "Anna")
    assert admin.post("medicine", json=order).status_code == 200
    assert "by 'Anna'" in admin.post("medicine", json={"verb": "list"}).json()["message"]
