"""The jobs node, beside the other nodes."""

import json
import signal

import pytest
from kcare_interfaces.msg import RunState

from kcare import Jobs
from support.job_store import configure, http_server
from support.ros_graph import LATCHED

pytestmark = pytest.mark.graph


@pytest.mark.slow
def test_a_frozen_worker_stops_its_robot_and_a_new_one_looks_first_and_finishes(live):
    posts = []
    with (
        http_server(lambda _, body: (posts.append(json.loads(body)) or 200, b"")) as address,
        Jobs() as jobs,
    ):
        configure(lease_s=15, notify=f"json://{address}", targets={"ward": {"kind": "graph"}})
        jobs.add("go to the counter")
        live.up(jobs=True)
        live.until_driving()
        (worker := live.process("jobs")).send_signal(signal.SIGSTOP)
        live.listen(RunState, "agent/state", LATCHED)
        live.wait(lambda: "agent/state" in live.last and live.last["agent/state"].state == "ended")
        assert ("did not renew" in live.last["agent/state"].message, live.at_rest()) == (True, True)
        worker.kill()
        status, out = live.kcare("jobs", "watch", "1")
        assert (status, out["robot"], out["verdict"]) == (0, "ward", "success"), out
        assert "it looks first" in [event.text for event in jobs.events(1)]
        assert ("robot_at", "counter") in live.verdict()[0]
        live.ask("help me")
        live.wait(lambda: "ward: a call for help" in [post["title"] for post in posts])
