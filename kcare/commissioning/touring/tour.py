"""A whole tour: the drive, and what it leaves in and beside the site file."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from kcare.commissioning.editing import edit, require_own
from kcare.commissioning.robot_io import RobotIO
from kcare.commissioning.touring.driving import TourDriver
from kcare.commissioning.touring.finds import keep_finds
from kcare.commissioning.touring.fixtures import with_earlier
from kcare.commissioning.touring.inventory import Inventory, take_inventory
from kcare.commissioning.touring.leading import follow_lead
from kcare.commissioning.touring.mapping import MappingRun
from kcare.commissioning.touring.survey import Survey
from kcare.commissioning.touring.things import remember_things
from kcare.data.own_files import occupancy_of, toured_map_of
from kcare_core import storage
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, next_on
from kcare_core.config.grid import keyframes_of, save_grid
from kcare_core.config.setup import Setup
from kcare_core.config.site import Site, load_site
from kcare_core.config.voxels import load_voxels, save_voxels
from kcare_core.home.floor import Floor
from kcare_skills.mapping.explorer import Explorer
from kcare_skills.mapping.map_maker import MapMaker
from vision_bridge.detectors.siglip.model import Siglip
from vision_bridge.memory import ThingMemory


@dataclass(frozen=True)
class TourResult:
    maker: MapMaker
    missed: int
    """How many viewpoints the robot could not get to."""
    returned: bool


async def tour(
    bus: Bus, setup: Setup, tell: Callable[[str], None], led: bool = False
) -> TourResult:
    """Map the home and find its furniture, or go on with an earlier tour.

    If it is `led`, a person drives, and ends it by cancelling this.
    The site has its map however the tour ends. Raises Failure or ConfigError.
    """
    if (mode := (await next_on(bus, ports.SAFETY_STATE)).mode) != "tour":
        fix = "start it with `--mode tour` or `mode:=tour`, and no `occupancy` in its site file"
        raise Failure(Code.PRECONDITION, f"the robot is in {mode} mode; {fix}")
    setup.check()
    site = load_site(setup.settings.site)
    require_own(site.path)
    path = toured_map_of(site)
    resumed = site.map in (None, path.name) and keyframes_of(path).exists()
    placed = any(
        e.pose for some in (site.places, site.furniture, site.people) for e in some.values()
    )
    if not resumed and (site.map or site.dock or site.rooms or placed):
        problem = "it has a map or poses, which would not fit a new map"
        raise ConfigError(f"{site.path}: {problem}; `kcare site new FILE` starts a site for a tour")
    folder = storage.things_folder(bus.scope, setup.settings.simulated) if bus.scope else None
    memory = ThingMemory(site, folder)
    if not resumed:  # What it holds is placed on another map.
        memory.clear()
    mapping = MappingRun(bus, setup.robot, path, resumed, tell)
    survey = Survey(mapping.maker)
    with closing(RobotIO(bus, setup)) as robot_io:
        explorer = Explorer(setup, mapping.maker)
        try:
            if led:
                await follow_lead(robot_io, mapping, survey, tell)
            else:
                await TourDriver(robot_io, explorer, mapping, survey, tell).run()
        finally:
            if path.exists():
                edit(site.path, Site, {"map": path.name})
    if not survey.spots:
        raise Failure(Code.CANCELLED, "the tour ended before the robot had looked around")
    tell("Looking for furniture in what the robot saw.")
    try:
        model = await bus.offload(partial(Siglip, setup.robot.vision.siglip.model), 0.0)
    except ConfigError as error:
        model = None
        tell(f"The names go by size alone: {error}")
    floor = Floor(setup, mapping.maker.grid())
    scan = await bus.offload(survey.cloud, 0.0)
    found = await bus.offload(partial(take_inventory, scan, floor, model), 0.0)
    if resumed and occupancy_of(site).exists():
        earlier = load_voxels(occupancy_of(site))
        found = replace(found, voxels=with_earlier(found.voxels, earlier, scan.points))
    save_inventory(site := load_site(setup.settings.site), found)
    if model and not any(room.private for room in site.rooms.values()):
        work = partial(remember_things, memory, scan, found, model, bus.moment().date)
        await bus.offload(work, 0.0)
    return TourResult(mapping.maker, len(explorer.given_up), led or explorer.is_back)


def save_inventory(site: Site, found: Inventory) -> None:
    """Write what a tour has found beside the site file. Raises ConfigError."""
    try:
        keep_finds(site, found.finds)
        save_voxels(found.voxels, occupancy_of(site))
        save_grid(found.grid, site.map_path)
    except OSError as error:
        raise ConfigError(f"{site.path}: the finds are not saved: {error.strerror}") from error
