"""A whole tour: the drive, and what it leaves in and beside the site file."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from kcare.commissioning.editing import edit, require_own
from kcare.commissioning.robot_io import RobotIO
from kcare.commissioning.touring.driving import TourDriver
from kcare.commissioning.touring.finds import Find, save_finds
from kcare.commissioning.touring.mapping import MappingRun
from kcare.commissioning.touring.survey import Survey
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, next_on
from kcare_core.config.grid import keyframes_of
from kcare_core.config.setup import Setup
from kcare_core.config.site import Site, load_site
from kcare_skills.mapping.map_maker import MapMaker


@dataclass(frozen=True)
class TourResult:
    maker: MapMaker
    finds: list[Find]
    missed: int
    """How many viewpoints the robot could not get to."""
    returned: bool


async def tour(bus: Bus, setup: Setup, tell: Callable[[str], None]) -> TourResult:
    """Map the home and find its furniture, or go on with an earlier tour.

    The site has its map however the tour ends. Raises Failure or ConfigError.
    """
    if (mode := (await next_on(bus, ports.SAFETY_STATE)).mode) != "tour":
        fix = "start it with `--mode tour` or `mode:=tour`"
        raise Failure(Code.PRECONDITION, f"the robot is in {mode} mode; {fix}")
    setup.check()
    site = load_site(setup.settings.site)
    require_own(site.path)
    path = site.path.with_name(f"{site.path.stem}-map.yaml")
    resumed = site.map in (None, path.name) and keyframes_of(path).exists()
    placed = any(
        e.pose for some in (site.places, site.furniture, site.people) for e in some.values()
    )
    if not resumed and (site.map or site.dock or site.rooms or placed):
        problem = "it has a map or poses, which would not fit a new map"
        raise ConfigError(f"{site.path}: {problem}; `kcare site new FILE` starts a site for a tour")
    mapping = MappingRun(bus, setup.robot, path, resumed, tell)
    survey = Survey(setup, mapping.maker)
    with closing(RobotIO(bus, setup)) as robot_io:
        driver = TourDriver(robot_io, setup, mapping, survey, tell)
        try:
            await driver.run()
        finally:
            if path.exists():
                edit(site.path, Site, {"map": path.name})
    tell("Looking for furniture in what the robot saw.")
    save_finds(site, finds := await bus.offload(survey.finds, 0.0))
    if survey.notice:
        tell(survey.notice)
    explorer = driver.explorer
    return TourResult(mapping.maker, finds, len(explorer.given_up), explorer.is_back)
