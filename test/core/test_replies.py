"""A reply that rclpy drops is sent again."""

import asyncio
import warnings

import pytest

from kcare.wiring.lockstep import run_lockstep
from kcare_core.config.setup import Settings, Setup
from kcare_core.ros.replies import TRIES, reply


@pytest.mark.parametrize(("drops", "sends"), [(0, 1), (3, 4), (100, TRIES + 1)])
def test_it_is_sent_until_it_gets_through_and_not_for_ever(drops, sends):
    sent = []

    def send():
        sent.append(True)
        if len(sent) <= drops:
            warnings.warn("failed to send response (timeout): ...", RuntimeWarning, stacklevel=1)

    async def main(_):
        reply(send)
        await asyncio.sleep(60)

    run_lockstep(Setup(Settings()), main, ())
    assert len(sent) == sends
