"""`Robot` and `AsyncRobot`, which have a method for each declared skill."""

import asyncio
import contextlib
import json
import os
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pydantic import ValidationError

from kcare.api.connecting import connect_to_robot
from kcare_core import tasks
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Goal, Value
from kcare_core.comms.client import GOAL_TIMEOUT_S, PLAN_TIMEOUT_S
from kcare_core.comms.connection import RobotConnection
from kcare_core.comms.simulated import Nudge
from kcare_core.config.setup import Settings, Setup
from kcare_core.declaration import SkillDeclaration, parse_declarations
from kcare_core.tasks import Task
from kcare_core.text.names import choices
from kcare_core.world.sightings import Sightings


@dataclass(frozen=True)
class Result:
    """What a skill or a request achieved. One that did not succeed raises Failure instead."""

    message: str
    observed: tuple[m.Atom, ...] = ()
    """What was verified, such as `("on", "cup", "tray")`."""
    data: dict[str, Any] = field(default_factory=dict)
    """What the skill found, if it is one that answers a question."""


class Question(Failure):
    """The failure that is raised when a request ends with `clarify`.

    The next request may be the answer.
    """

    def __init__(self, message: str, options: tuple[str, ...], picture: bytes) -> None:
        super().__init__(Code.CLARIFY, message)
        self.options = options
        self.picture = picture
        """A JPEG of the thing that the question is about, or empty."""


class AsyncRobot:
    """The robot that `async with Robot()` gives. Each skill is a method that returns a Task."""

    def __init__(
        self, link: RobotConnection, declarations: Iterable[SkillDeclaration], world: Sightings
    ) -> None:
        self._link, self._client = link, link.client
        self._tasks: set[Task[Any]] = set()
        self.skills = {declaration.name: declaration for declaration in declarations}
        self.world = world

    def __getattr__(self, name: str) -> Callable[..., Task[Result]]:
        if name.startswith("_") or name not in self.skills:
            raise AttributeError(f"unknown skill '{name}'; valid choices: {choices(self.skills)}")
        return partial(self.skill, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.skills]

    def skill(
        self, name: str, /, *values: object, priority: int | None = None, **named: object
    ) -> Task[Result]:
        """Start the skill called `name`, and return its Task.

        `values` are in the order of the skill's syntax, or are its inputs as one text.
        """
        declared = self.skills.get(name)
        inputs = declared.spell(values, named) if declared else ""
        return self._start(ports.RUN_SKILL, partial(m.Step, name, inputs), priority)

    def run(self, instruction: str, priority: int | None = None) -> Task[Result]:
        """Carry out a request in plain words."""
        return self._start(ports.RUN_TASK, partial(m.Task, instruction), priority)

    async def stop(self) -> None:
        """Stop the robot until `reset` is called."""
        (await self._client.stop()).check()

    async def reset(self) -> None:
        """Release a stop."""
        (await self._client.reset()).check()

    async def nudge(self, name: str, x: float = 0.0, y: float = 0.0) -> None:
        """Slide a simulated object by `x` and `y` metres in the map frame."""
        (await self._link.call(ports.NUDGE, Nudge(name, x, y), PLAN_TIMEOUT_S)).check()

    async def _end_tasks(self) -> None:
        await asyncio.gather(*(task.cancel_and_wait() for task in self._tasks))

    def _start(
        self,
        action: ports.Action[Any, Any, Any],
        request: Callable[[int], object],
        priority: int | None,
    ) -> Task[Result]:
        updates: asyncio.Queue[str] = asyncio.Queue()

        async def send_updates(goal: Goal[Any]) -> None:
            """Send each update to the running goal.

            A refused update ends the goal, which would otherwise go on with what is no longer
            wanted.
            """
            assert action.control
            while True:
                control = m.Control(goal.id, "update", await updates.get())
                (await self._link.call(action.control, control, PLAN_TIMEOUT_S)).check()

        async def work() -> Result:
            goal, client = request(tasks.priority()), self._client
            try:
                result = await client.run(action, goal, GOAL_TIMEOUT_S, _emit, send_updates)
            except Failure as failure:
                result = action.result(code=failure.code, message=failure.message)
            if isinstance(goal, m.Task) and result.code is Code.NODE_LOST and not result.run_id:
                from robot_agent.language.triage import handle_if_call

                result = await handle_if_call(client, goal.instruction, result)
            if isinstance(result, m.TaskResult) and result.code is Code.CLARIFY:
                raise Question(result.message, result.options, result.picture)
            result.check()
            if isinstance(result, m.TaskResult):
                return Result(result.message, result.goals)
            return Result(result.message, result.observed, json.loads(result.data or "{}"))

        self._tasks = {
            task for task in self._tasks if task.state in ("running", "paused", "cancelling")
        }
        self._tasks.add(task := Task(work(), priority).on("update", updates.put_nowait))
        return task


def _emit(progress: m.SkillProgress | m.TaskProgress) -> None:
    if progress.event in tasks.EVENTS:
        tasks.emit(progress.event, progress.subject)


class Robot:
    """A client of the running robot, which starts a temporary simulator if none is running.

    Under `with`, each skill is a method that blocks. `async with` gives an AsyncRobot.
    """

    def __init__(
        self,
        site: str | os.PathLike[str] | None = None,
        robot: str | os.PathLike[str] | None = None,
        seed: int | None = None,
        lockstep: bool = False,
        sim: bool = False,
    ) -> None:
        """Take the same options as the command line. Raises ConfigError."""
        values = {
            "site": site and os.fspath(site),
            "robot": robot and os.fspath(robot),
            "seed": seed,
        }
        given: dict[str, Any] = {name: value for name, value in values.items() if value is not None}
        try:
            setup = Setup(Settings(**given))
        except ValidationError as error:
            raise ConfigError(str(error)) from None
        self._connect = partial(connect_to_robot, setup, list(given), lockstep, sim)
        self._robot: AsyncRobot | None = None

    async def __aenter__(self) -> AsyncRobot:
        async with contextlib.AsyncExitStack() as stack:
            await (link := self._connect()).open()
            stack.push_async_callback(link.close)
            catalogue, world = await link.call(ports.LIST_SKILLS, m.Empty()), Sightings(link.now)
            catalogue.check()
            await link.listen(ports.SIGHTINGS, world.read)
            self._robot = AsyncRobot(link, parse_declarations(catalogue.declarations), world)
            stack.push_async_callback(self._robot._end_tasks)
            self._exits = stack.pop_all()
        return self._robot

    async def __aexit__(self, *_: object) -> None:
        """Cancel the tasks that are still running, and then disconnect."""
        self._robot = None
        await self._exits.aclose()

    def __enter__(self) -> "Robot":
        _block(self.__aenter__)
        return self

    def __exit__(self, *_: object) -> None:
        _block(self.__aexit__)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if not self._robot:
            raise Failure(Code.PRECONDITION, "use the robot inside `with kcare.Robot() as robot:`")
        found = getattr(self._robot, name)
        if not callable(found):
            return found
        return lambda *values, **named: _block(lambda: found(*values, **named))

    def __dir__(self) -> list[str]:
        return [name for name in dir(self._robot or self.__class__) if not name.startswith("_")]


def _block(work: Callable[[], Awaitable[Value]]) -> Value:
    """Run `work` to its end, and return its result.

    It runs on a loop in its own thread, so that it works in a notebook too. Ctrl-C cancels it and
    waits until the robot is at rest.
    """

    async def run() -> Value:
        return await work()

    with contextlib.closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(run())
        try:
            return thread.submit(loop.run_until_complete, task).result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(task.cancel)
            raise
