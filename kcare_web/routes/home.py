"""The routes that teach the robot its home, and tell it where it is."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from importlib import import_module

from fastapi import APIRouter

from kcare.commissioning import locating
from kcare.commissioning.reloading import reload, require_idle
from kcare.commissioning.teaching import lessons
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms.bus import Bus
from kcare_core.comms.messages import Outcome
from kcare_core.config.setup import Setup
from kcare_core.config.site import Coordinate, Name
from kcare_core.geometry import Pose2D
from kcare_web.app_state import AppState
from kcare_web.auth.audit_log import Work
from kcare_web.routes.access import Admin, Operator
from kcare_web.routes.commands import Command
from kcare_web.routes.schemas import RequestBody, Wait

router = APIRouter(tags=["home"], responses={202: {"model": Work, "description": "Running"}})


class Whereabouts(RequestBody):
    """The pose to give to a lost robot."""

    pose: tuple[Coordinate, Coordinate, float] | None = None
    """The x, y and yaw in the map, in metres and radians. Without it, the robot is on its dock."""


class Removal(RequestBody):
    """The entry to remove from the site."""

    name: Name
    """The entry's name, or `SECTION.NAME` where two sections have it."""


@router.post("/site/lessons")
async def teach(body: lessons.Lesson, command: Command, who: Admin, wait: Wait = 0) -> Work:
    """Measure what the robot faces, and save it in the site file."""

    async def measure(bus: Bus, setup: Setup) -> str:
        # Its libraries are large and slow to load, and a stop must not wait for them.
        await bus.offload(partial(import_module, "kcare.commissioning.teaching.measuring"), 0.0)
        from kcare.commissioning.robot_io import RobotIO
        from kcare.commissioning.teaching import measuring

        with closing(RobotIO(bus, setup)) as robot_io:
            return await measuring.teach(robot_io, setup.site, body)

    detail = f"{body.kind} {body.name}"
    return await command.in_control(
        who, "teach", detail, lambda _: change_site(command.app_state, measure), wait
    )


@router.post("/site/zones")
async def draw(body: lessons.Zone, command: Command, who: Admin, wait: Wait = 0) -> Work:
    """Save a room, a private room or a keep-out zone in the site file."""

    async def save(_: Bus, setup: Setup) -> str:
        return lessons.draw(setup.site, body)

    detail = f"{body.kind} {body.name}"
    return await command.in_control(
        who, "teach", detail, lambda _: change_site(command.app_state, save), wait
    )


@router.post("/site/removals")
async def remove(body: Removal, command: Command, who: Admin, wait: Wait = 0) -> Work:
    """Take a place, an object, a person, furniture, a room, a zone or the dock out of the site."""

    async def save(_: Bus, setup: Setup) -> str:
        return lessons.remove(setup.site, body.name)

    return await command.in_control(
        who, "teach", f"remove {body.name}", lambda _: change_site(command.app_state, save), wait
    )


@router.post("/site/pose")
async def locate(body: Whereabouts, command: Command, who: Operator, wait: Wait = 0) -> Work:
    """Tell a lost robot where it is."""
    app_state = command.app_state

    async def job(_: object) -> Outcome:
        if not (pose := Pose2D(*body.pose) if body.pose else app_state.setup.site.dock):
            raise Failure(Code.PRECONDITION, "the site has no dock")
        return await app_state.link.with_bus(
            lambda bus: locating.locate(bus, app_state.guesses, app_state.setup.grid, pose)
        )

    detail = "{:.2f},{:.2f},{:.2f}".format(*body.pose) if body.pose else "dock"
    return await command.in_control(who, "locate", detail, job, wait)


async def change_site(
    app_state: AppState, change: Callable[[Bus, Setup], Awaitable[str]]
) -> Outcome:
    """Change the site file, and have the robot and the dashboard read it again. Raises Failure."""

    async def on_bus(bus: Bus) -> str:
        await require_idle(bus)
        told = await change(bus, setup)
        if bus.scope:
            await reload(bus)
        return told

    if app_state.teaching.locked():
        raise Failure(Code.BUSY, "the robot is being taught something else")
    try:
        async with app_state.teaching:
            setup = Setup(app_state.setup.settings)
            await asyncio.to_thread(setup.check)
            told = await app_state.link.with_bus(on_bus)
            await app_state.reload_site()
    except ConfigError as error:
        raise Failure(Code.BAD_INPUT, str(error)) from None
    return Outcome(message=told)
