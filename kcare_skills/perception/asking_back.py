"""Getting a thing back from the person who was handed it, by way of the table beside them."""

import asyncio
from typing import TYPE_CHECKING

from kcare_core.codes import Code, Failure
from kcare_core.home.hazards import table_beside
from kcare_core.tasks import emit

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

PATIENCE_S, GLANCE_S, WITHDRAWING_S = 40.0, 1.0, 3.0
"""They have PATIENCE_S to put it down, and then WITHDRAWING_S to take their hand away."""


async def ask_back(body: "Body", name: str) -> str:
    """Have whoever still has an object put it down. Return their table if they did, or else "".

    Raises Failure if they keep it.
    """
    if not ((person := body.handed_to.get(name, "")) and await _has(body, person, name)):
        body.handed_to.pop(name, None)
        return ""
    if not (table := table_beside(body.site, person)):
        raise Failure(Code.REFUSED, f"{person} has the {name}, and no table to put it on for me")
    emit("wanted_back", name)
    deadline = body.bus.now() + PATIENCE_S
    while await body.vision.has(person, name):
        if body.bus.now() > deadline:
            raise Failure(Code.REFUSED, f"{person} still has the {name}")
        await asyncio.sleep(GLANCE_S)
    del body.handed_to[name]
    await asyncio.sleep(WITHDRAWING_S)
    return table


async def _has(body: "Body", person: str, name: str) -> bool:
    try:
        await body.go_to(person)
        return await body.vision.has(person, name)
    except Failure as failure:
        if failure.code not in (Code.ABSENT, Code.BLOCKED, Code.UNREACHABLE):
            raise
        return False
