"""What ends by itself when a device falls silent."""

import asyncio
import time

import pytest

from kcare_core.codes import Failure
from kcare_core.tasks import until
from kcare_web.auth import control
from kcare_web.auth.accounts import Session
from kcare_web.live.teleop import DriveCommand, Teleop
from support.lockstep import KAAIR


def test_the_base_is_stopped_when_drive_commands_stop_coming(monkeypatch):
    async def main():
        teleop = Teleop(sent.append, time.time, KAAIR.base)
        teleop.drive("a phone", DriveCommand(linear=1, angular=0, sent=time.monotonic()))
        teleop.let_go("another phone")
        assert teleop.driver == "a phone"
        assert sent
        assert await until(lambda: teleop.driver is None, 600)

    monkeypatch.setattr("kcare_web.live.teleop.LATE_S", 600)
    sent = []
    asyncio.run(main())
    *driven, last = (velocity.linear for velocity in sent)
    assert (set(driven) <= {KAAIR.base.max_speed / 2}, last) == (True, 0)


def test_control_lapses_once_its_holder_has_gone(monkeypatch):
    first, second = (Session("carer", "operator", digest) for digest in ("phone", "tablet"))
    monkeypatch.setattr(control, "LAPSE_S", 3600)
    (held := control.ControlLock(lambda _: None)).take(first)
    with pytest.raises(Failure, match="carer has control"):
        held.take(second)
    monkeypatch.setattr(control, "LAPSE_S", -1)
    held.take(second)
    assert (held.holds(first), held.holds(second)) == (False, True)
