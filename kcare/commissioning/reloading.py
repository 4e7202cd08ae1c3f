"""Making a running robot reload its changed files."""

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, next_on

RELOAD_S = 150.0


async def require_idle(bus: Bus) -> None:
    """Raise Failure with BUSY if a request is under way, since a reload would end it."""
    if (run := await next_on(bus, ports.RUN_STATE)).state in ("running", "paused"):
        raise Failure(Code.BUSY, f"the robot is busy with '{run.instruction[:80]}'")


async def reload(bus: Bus) -> None:
    """Have a robot on the graph read its files again."""
    try:
        (await bus.call(ports.RELOAD, m.Empty(), RELOAD_S)).check()
    except Failure as failure:
        problem = f"the file is saved, but the robot does not use it yet: {failure.message}"
        raise Failure(failure.code, f"{problem}; run `kcare site reload`") from None
