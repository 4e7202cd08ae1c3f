"""What is spoken at night. The speech models are left out: only the choice is tested."""

import asyncio
from unittest.mock import Mock

import pytest

from kcare.voice import node
from kcare_core.comms import ports
from kcare_core.comms.tracing import Announcement
from kcare_core.tasks import Task
from support.lockstep import HOME, changed, simulate


class Silence:
    async def chunks(self):
        yield await asyncio.Future()


@pytest.mark.parametrize(
    ("hours", "spoken"), [("22-7", ["Anna is looking."]), ("12-13", ["Done.", "Anna is looking."])]
)
def test_in_quiet_hours_only_what_is_urgent_is_spoken(monkeypatch, tmp_path, hours, spoken):
    synthesize = Mock(return_value=None)
    monkeypatch.setattr(node, "Piper", lambda _: Mock(synthesize=synthesize))
    for name in ("Whisper", "silero"):
        monkeypatch.setattr(node, name, Mock())

    async def main(rig):
        rig.bus.date_offset_s = 0.0  # It is now just after midnight.
        running = Task(node.VoiceNode(rig.bus, rig.setup, Silence()).run())
        for text, urgent in (("Done.", False), ("Anna is looking.", True)):
            rig.bus.publisher(ports.ANNOUNCEMENTS).publish(Announcement(0.0, text, "en", urgent))
        await rig.wait(lambda: "Anna" in str(synthesize.call_args))
        await running.cancel_and_wait()

    site = changed(HOME, tmp_path, time_zone="UTC", privacy={"quiet_hours": hours})
    simulate(main, only=["safety_monitor"], site=site)
    assert [call.args[0] for call in synthesize.call_args_list] == spoken
