"""Builds: goals that must all hold at once, so finished parts are inspected again."""

from collections.abc import Sequence

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms.atom_text import spell
from kcare_core.config.site import CLOSABLE
from robot_agent.execution.loop import MAX_RETRIES, WORTH_RETRYING, ExecutionLoop
from robot_agent.execution.step_executor import StepControl, StepExecutor


class Builder:
    """Stacks objects one goal at a time and redoes what falls. Its methods raise Failure."""

    def __init__(self, executor: StepExecutor, loop: ExecutionLoop) -> None:
        self._executor, self._loop, self._site = executor, loop, executor.gate.site

    async def build(self, goals: Sequence[m.Atom]) -> None:
        """Inspect the build and do the first goal not seen to hold, until all are seen to hold."""
        executor, tries, stood = self._executor, dict.fromkeys(goals, 0), set[m.Atom]()
        while True:
            seen = await self._inspect(goals)
            for goal in sorted(stood - seen):
                executor.diagnosis.note("work_undone", f"{spell(goal)} no longer holds", goal[1])
            stood = seen
            if not (goal := next((goal for goal in goals if goal not in seen), ())):
                return
            tries[goal] += 1
            if tries[goal] > 1 + MAX_RETRIES:
                raise Failure(Code.UNVERIFIED, f"{spell(goal)} does not stay so")
            if await self._put(goal):
                stood.add(goal)

    async def _inspect(self, goals: Sequence[m.Atom]) -> set[m.Atom]:
        site, seen = self._site, set[m.Atom]()
        for place in dict.fromkeys(site.ground(g[2]) for g in goals if g[2] in site.places):
            (result := await self._step("inspect", place)).check()
            seen.update(result.observed)
        return seen & {*goals}

    async def _put(self, goal: m.Atom) -> bool:
        """Fetch an object and put it on its base. Return whether the goal was seen to hold."""
        _, name, base = goal
        opened = await self._fetch(name)
        if base in self._site.places:
            await self._loop.reach([goal])
        elif (result := await self._step("stack", f"{name}>>{base}")).code in WORTH_RETRYING:
            await self._executor.observe()  # The next round sees what came of it.
        else:
            result.check()
        done = goal in self._executor.observed
        if opened and ("hand_empty",) in self._executor.observed:
            await self._loop.reach([("closed", place) for place in opened])
        return done

    async def _fetch(self, name: str) -> list[str]:
        """Pick an object up, and return the drawers and cabinets that were opened for it.

        An object that is on no surface is sought in each drawer and cabinet.
        """
        executor, site, ajar = self._executor, self._site, {*self._executor.beliefs.ajar}
        unsearched = [place for place in site.places if site.kind(place) in CLOSABLE]
        while True:
            believed = executor.beliefs.place_of(name)
            try:
                await self._loop.reach([("holding", name)])
            except Failure as failure:
                unsearched = [place for place in unsearched if place != believed]
                if failure.code is not Code.ABSENT or not unsearched:
                    raise
                executor.beliefs.learn(
                    [("expected", name, unsearched[0])], executor.bus.now(), "search"
                )
                await executor.observe()
            else:
                return sorted(executor.beliefs.ajar - ajar)

    async def _step(self, name: str, inputs: str) -> m.Observation:
        self._executor.set_goals((), 1)
        self._executor.pending = ()
        return await self._executor.act(m.Step(name, inputs), StepControl(), own=True)
