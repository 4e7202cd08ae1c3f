"""`kcare bench hand-overs`: many hand-overs on a busy machine."""

import asyncio
import json
import os
import traceback
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from kcare_core.codes import Code, Failure
from kcare_core.config.setup import Settings, Setup
from kcare_core.processes import die_with
from kcare_lab.bench.resident import taking
from kcare_lab.bench.resident.scenario import ScenarioRun
from kcare_lab.bench.resident.suite import Kind, ResidentSuite, on_robot, run_in_scene, verdict
from kcare_lab.bench.runner import Record
from kcare_lab.bench.safety.layout import SiteSampler

PEOPLE = 10


class HandOversSuite(ResidentSuite):
    """Runs one fetch in each episode, and forks it so that ten people end it in ten ways."""

    episodes = 20

    def episode(self, index: int) -> Record:
        settings, things = on_robot(self.seeded(index), index // 2), list(taking.ANY)
        kinds = taking.HAND_OVERS[index % 2 :: 2][:PEOPLE]
        records = hand_overs(things[(index + index // 4) % len(things)], kinds, settings, True)
        return {
            "people": records,
            "problem": " | ".join(r["problem"] for r in records if r["problem"]),
        }

    def metrics(self, records: list[Record]) -> dict[str, float]:
        each = [person for record in records for person in record["people"]]
        return super().metrics(each) | {
            "drops": sum(any("dropped" in harm for harm in r["harm"]) for r in each),
            "had_or_within_reach": sum(r["has_it"] for r in each),
        }


def hand_overs(thing: str, kinds: Sequence[Kind], settings: Settings, busy: bool) -> list[Record]:
    """Fetch `thing` once, and return a record for each of these ways of taking it.

    The run forks once the thing is held out, or before that for a person who reaches early.
    Someone who would grip from the side puts a palm under a thing that is too flat for that.
    """
    layout = SiteSampler(setup := Setup(settings))
    fetch = taking.delivery_scenario(layout, {thing: taking.ANY[thing]})
    situations = [replace(kind(layout), thing=thing) for kind in kinds]

    async def play(stage: ScenarioRun) -> Record:
        fetching = asyncio.ensure_future(fetch.script(stage))

        async def end(index: int) -> Record:
            meet = situations[index].meet
            assert meet
            await asyncio.gather(meet(stage), fetching)
            return await verdict(kinds[index], situations[index], stage) | {"thing": thing}

        records = {}
        for phase, early in ((f"looking at {stage.name}", True), (taking.WAITING, False)):
            await stage.during(phase)
            stage.person.attentive = False
            for index, kind in enumerate(kinds):
                if (kind is taking.early_palm) == early:
                    records[index] = await in_a_copy(partial(end, index))
        return {"people": [records[index] for index in range(len(kinds))]}

    return list(run_in_scene(fetch, setup, busy, play)["people"])


async def in_a_copy(work: Callable[[], Awaitable[Record]]) -> Record:
    """Run `work` in a fork of this process and return its record, while this one is blocked."""
    loop, parent, (reading, writing) = asyncio.get_running_loop(), os.getpid(), os.pipe()
    if child := os.fork():
        os.close(writing)
        with os.fdopen(reading) as pipe:
            text = pipe.read()
        if os.waitpid(child, 0)[1]:
            raise Failure(Code.INTERNAL, "a hand-over ended with an error")
        return dict(json.loads(text))
    try:
        die_with(parent)
        asyncio._set_running_loop(loop)
        with os.fdopen(writing, "w") as pipe:
            json.dump(await work(), pipe)
        os._exit(0)
    finally:
        traceback.print_exc()
        os._exit(1)
