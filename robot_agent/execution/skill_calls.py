"""Running one skill with no request and no plan, as for docking or getting out of the way."""

from collections.abc import Callable

from kcare_core.codes import Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import GOAL_TIMEOUT_S, Client


async def run_skill(
    client: Client, skill: str, learn: Callable[[tuple[m.Atom, ...]], None]
) -> m.Observation:
    """Run a skill with no inputs, and pass what it observed to `learn`.

    A failure to reach the skills node is returned as a result too.
    """
    try:
        result = await client.run(ports.RUN_SKILL, m.Step(skill), GOAL_TIMEOUT_S)
    except Failure as failure:
        return m.Observation(code=failure.code, message=failure.message)
    learn(result.observed)
    return result
