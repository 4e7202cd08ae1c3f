"""A call for help over the real graph, out by real SMTP, and back by the link in the mail."""

import email
import re
import signal
from email.policy import default

import httpx
import pytest
import yaml
from aiosmtpd.controller import Controller
from kcare_interfaces.msg import Alerts

from kcare_alerts.config import config_file
from kcare_core import storage
from support.job_store import free_port
from support.ros_graph import LATCHED, LiveGraph, private_domain

pytestmark = pytest.mark.graph


class Mailbox:
    def __init__(self):
        self.mails = []

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=default))
        return "250 OK"


@pytest.fixture
def mailbox():
    server = Controller(box := Mailbox(), "127.0.0.1", free_port(), ready_timeout=120)
    server.start()
    address = f"mailto://127.0.0.1:{server.port}?from=robot@example.org&to=anna@example.org"
    config_file().write_text(yaml.safe_dump({"version": 1, "people": {"Anna": address}}))
    yield box
    server.stop()


def test_a_call_is_mailed_with_the_agent_frozen_and_acknowledged_after_the_dashboard_froze(mailbox):
    (storage.folder("web") / "people.sqlite").write_bytes(b"not a database" * 100)
    with private_domain() as domain:
        live = LiveGraph(domain)
        try:
            live.up(dashboard=True)
            live.listen(Alerts, "agent/alerts", LATCHED)
            live.wait(lambda: live.last["manager/state"].fronts)
            live.process("agent").send_signal(signal.SIGSTOP)
            (web := live.process("web")).send_signal(signal.SIGSTOP)
            assert live.kcare("run", "I've fallen")[1]["code"] == "alert"
            live.wait(lambda: mailbox.mails and live.safety.code == "estop")
            body = mailbox.mails[0].get_body(("plain",)).get_content()
            assert "a call for help" in mailbox.mails[0]["Subject"] and body.startswith(
                "I've fallen"
            )
            page, token = re.search(r"(http\S+)#(\w+)", body).groups()
            live.wait(lambda: live.last["manager/state"].fronts[0].pid != web.pid)
            with httpx.Client(trust_env=False, timeout=120) as browser:
                assert browser.get(page).is_success and live.last["agent/alerts"].alerts
                url = page.replace("static/acknowledge.html", "api/acknowledgements")
                assert browser.post(url, json={"token": token}).is_success
            live.wait(lambda: not live.last["agent/alerts"].alerts)
        finally:
            live.close()
