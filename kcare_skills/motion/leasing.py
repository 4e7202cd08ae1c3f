"""Asking the safety monitor for a lease."""

import asyncio
import contextlib

from kcare_core.codes import Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus


async def acquire(bus: Bus, request: m.LeaseRequest) -> m.LeaseGrant:
    """Request a lease from the monitor, and return its answer.

    If the caller is cancelled meanwhile, the lease is released, or the next try would find it in
    use.
    """
    asking = asyncio.ensure_future(bus.call(ports.ACQUIRE, request))
    try:
        return await asyncio.shield(asking)
    except asyncio.CancelledError:
        with contextlib.suppress(Failure):
            await bus.call(ports.RELEASE, m.LeaseRelease((await asking).token))
        raise
