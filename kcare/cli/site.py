"""The `site` commands, which create, check and edit a site file."""

import json
import math
import os
import re
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict

from pydantic import ValidationError

from kcare.cli.commissioning import reload_after_save, with_robot
from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare_core import storage
from kcare_core.codes import Code, ConfigError
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.config.files import Model, explain
from kcare_core.config.grid import load_grid
from kcare_core.config.setup import Setup
from kcare_core.config.site import Site, load_site
from kcare_core.geometry import Pose2D
from kcare_core.text.names import fold

ZONES = ("room", "private", "keep-out")
_NEW = """# A home. `kcare site teach` adds to this file, and keeps your comments.
# `kcare site reload` applies your own changes. Metres, radians and kilograms.
version: 1
"""


def new(arguments: Namespace, output: Output) -> Report:
    """Create a site file, which refers to a SLAM map or waits for a tour."""
    file, text, then = (
        arguments.file.expanduser(),
        _NEW,
        "in the mode `tour`, and run `kcare site explore`",
    )
    if arguments.map:
        load_grid(slam := arguments.map.expanduser())
        beside = os.path.relpath(slam.resolve(), file.resolve().parent)
        text += f"map: {json.dumps(beside, ensure_ascii=False)}\n"
        then = "and run `kcare site teach`"
    try:
        with file.open("x", encoding="utf-8") as stream:
            stream.write(text)
    except OSError as error:
        raise ConfigError(f"{file}: {error.strerror}") from error
    return Report(Code.OK, f"Wrote {file}. Start the robot with it, {then}.")


def check(arguments: Namespace, output: Output) -> Report:
    """Draw the site, and list what cannot be reached, told apart or simulated."""
    from kcare.commissioning.site_check.likeness import likeness_problems
    from kcare.commissioning.site_check.plan import draw_plan
    from kcare.commissioning.site_check.reach import Reachability
    from kcare.commissioning.site_check.simulation import simulation_problems

    if arguments.file and arguments.site:
        raise ConfigError("give the site as FILE or by --site, and not both")
    arguments.site = arguments.file or arguments.site
    (setup := setup_of(arguments)).check()
    output.tell(f"Checking {setup.site.path}.")
    reach = Reachability(setup)
    problems = [*reach.problems()]
    picture = (arguments.picture or storage.folder("cache") / "site.png").expanduser()
    draw_plan(setup, reach.start, reach.stands, [each.names[0] for each in problems], picture)
    problems += [*likeness_problems(setup.site), *simulation_problems(setup)]
    for each in problems:
        output.reply(f"{each.kind.upper():12}{each.message}")
    count = f"Problems: {len(problems)}." if problems else "Nothing is wrong."
    fields = {"problems": [*map(asdict, problems)], "picture": str(picture)}
    code = Code.PRECONDITION if problems else Code.OK
    return Report(code, f"{count} The plan is in {picture}.", fields)


def teach(arguments: Namespace, output: Output) -> Report:
    """Add to the site file what the robot faces, or a room or zone given by its corners."""
    from kcare.commissioning.reloading import require_idle
    from kcare.commissioning.robot_io import RobotIO
    from kcare.commissioning.teaching import lessons, measuring

    name = {"name": " ".join(arguments.words)} if arguments.words else {}
    if not name and arguments.kind != "dock":
        raise ConfigError(f"give the {arguments.kind} a name")
    if (arguments.kind in ZONES) != bool(arguments.corners):
        raise ConfigError(
            "a room or a zone needs --corners 'X,Y X,Y X,Y ...', and nothing else does"
        )
    options = {key: getattr(arguments, key) for key in ("play", "mass", "spills")}
    if arguments.corners:
        corners = [
            corner.split(",") for corner in re.sub(r"\s*,\s*", ",", arguments.corners).split()
        ]
        zone = _read(lessons.Zone, kind=arguments.kind, corners=corners, **name)
        return change_site(arguments, lambda site: lessons.draw(site, zone))
    lesson = _read(lessons.Lesson, kind=arguments.kind, **name, **options)

    async def work(bus: Bus, setup: Setup) -> Report:
        await require_idle(bus)
        with closing(RobotIO(bus, setup)) as robot_io:
            told = await measuring.teach(robot_io, setup.site, lesson)
        return Report(Code.OK, await reload_after_save(bus, told))

    return with_robot(arguments, work)


def remove(arguments: Namespace, output: Output) -> Report:
    """Remove an entry from the site file."""
    from kcare.commissioning.teaching import lessons

    return change_site(arguments, lambda site: lessons.remove(site, " ".join(arguments.words)))


def locate(arguments: Namespace, output: Output) -> Report:
    """Tell a lost robot that it is on its dock, or at a given pose."""
    from kcare.commissioning import locating

    pose = None
    if fold(text := " ".join(arguments.words)) != "dock":
        try:
            x, y, degrees = map(float, text.replace(",", " ").split())
            pose = Pose2D(x, y, math.remainder(math.radians(degrees), math.tau))
        except ValueError:
            pose = Pose2D(math.nan)
        if not math.isfinite(sum(pose)):
            raise ConfigError(
                f"expected `dock`, or X,Y,HEADING in metres and degrees; got '{text[:80]}'"
            )

    async def work(bus: Bus, setup: Setup) -> Report:
        if not (wanted := pose or setup.site.dock):
            raise ConfigError(f"{setup.site.path}: it has no dock")
        outcome = await locating.locate(bus, bus.publisher(ports.INITIAL_POSE), setup.grid, wanted)
        return Report(outcome.code, outcome.message)

    return with_robot(arguments, work)


def reload(arguments: Namespace, output: Output) -> Report:
    """Have the running robot read its site and robot files again."""
    from kcare.commissioning.reloading import RELOAD_S, require_idle

    if arguments.lockstep:
        raise ConfigError("--lockstep: such a robot reads its files for each command")

    async def work(bus: Bus, _: Setup) -> Report:
        await require_idle(bus)
        outcome = await bus.call(ports.RELOAD, m.Empty(), RELOAD_S)
        return Report(outcome.code, outcome.message)

    return with_robot(arguments, work)


def change_site(arguments: Namespace, change: Callable[[Site], str]) -> Report:
    """Make a change to the site that needs no robot. If one is running, it reloads the site."""
    from kcare.commissioning.reloading import require_idle

    def without_robot() -> Report:
        return Report(Code.OK, change(load_site(setup_of(arguments).settings.site)))

    async def work(bus: Bus, setup: Setup) -> Report:
        await require_idle(bus)
        site = load_site(setup.settings.site)  # On a tour, the robot's own lacks every place.
        return Report(Code.OK, await reload_after_save(bus, change(site)))

    return (
        without_robot()
        if arguments.lockstep
        else with_robot(arguments, work, without_robot=without_robot)
    )


def _read(model: type[Model], **values: object) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise ConfigError("; ".join(map(explain, error.errors()[:3]))) from None
