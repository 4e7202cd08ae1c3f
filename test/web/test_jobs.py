"""The queue over HTTP, and the signed webhook."""

import base64
import json
from datetime import datetime, timedelta, timezone

from standardwebhooks import Webhook

from support.job_store import configure, free_port

SECRET = base64.b64encode(b"a secret of the tests, and no more").decode()


def signed(client, text, sender="door", secret=SECRET, age_s=0, number="1"):
    body, sent = json.dumps({"text": text}), datetime.now(timezone.utc) - timedelta(seconds=age_s)
    headers = {"webhook-id": number, "webhook-timestamp": str(int(sent.timestamp()))}
    headers["webhook-signature"] = Webhook(secret).sign(number, sent, body)
    return client.post(f"hooks/{sender}", content=body, headers=headers)


def test_a_job_is_added_once_followed_cancelled_and_retried(served):
    carer, order = served.person("operator"), {"text": "bring me the cup", "priority": "high"}
    added = [carer.post("jobs", json=order, headers={"Idempotency-Key": "k"}) for _ in range(2)]
    assert [(each.status_code, each.json()["id"]) for each in added] == [(201, 1)] * 2
    assert carer.post("jobs/1/cancel").json()["status"] == "cancelled"
    assert carer.get("jobs/1?wait=600").json()["events"][0]["text"] == "added by operator"
    assert (carer.get("jobs").json()["jobs"], carer.get("jobs/2").status_code) == ([], 404)
    assert carer.post("jobs/1/retry").json()["waits_for"] == "robot"
    assert [each["text"] for each in carer.get("jobs/events?after=3").json()] == [
        "retried by operator"
    ]


def test_only_a_listed_sender_s_fresh_signature_is_heard_and_only_once(served):
    configure(webhooks={"door": SECRET})
    client, viewer = served.client(), served.person("viewer")
    for wrong in ({"sender": "window"}, {"secret": SECRET[4:]}, {"age_s": 900}):
        assert signed(client, "go to the table", **wrong).status_code == 401
    assert client.post("hooks/door", json={"text": "go to the table"}).status_code == 401
    assert all("Job 1" in signed(client, "go to the table").json()["reply"] for _ in range(2))
    assert [job["asker"] for job in viewer.get("jobs").json()["jobs"]] == ["webhook:door"]
    assert signed(client, "help, I fell", number="2").status_code == 200
    assert viewer.get("state").json()["alerts"]


def test_with_no_store_a_job_is_refused_and_the_robot_still_stops(served):
    configure(store=f"postgresql://127.0.0.1:{free_port()}/x")
    carer = served.person("operator")
    refused = carer.post("jobs", json={"text": "go to the table"})
    assert (refused.status_code, refused.json()["code"]) == (503, "store_unavailable")
    assert carer.post("jobs", json={"text": "stop"}).json()["code"] == "estop"
    assert carer.post("stop").status_code == 200
