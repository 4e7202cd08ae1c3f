"""The commands `site map`, `site explore` and `site confirm`."""

import asyncio
import contextlib
import re
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from kcare.cli.commissioning import with_robot
from kcare.cli.output import Output, Report
from kcare.cli.session import cancel_on_signals
from kcare.cli.settings import setup_of
from kcare.cli.site import change_site
from kcare_core import extras, storage
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms.bus import Bus
from kcare_core.config.grid import load_grid
from kcare_core.config.setup import Setup
from kcare_core.config.site import Site, load_site
from kcare_core.tasks import race
from kcare_core.text.names import fold

if TYPE_CHECKING:
    from kcare.wiring.lockstep import Lockstep
    from kcare_core.ros.bus import RosBus

ALONE = "Stay with the robot. Ctrl-C ends the tour, and the same command goes on."
LED = "Drive the robot through every room, and stop before each piece of furniture. Ctrl-C ends it."


def make_map(arguments: Namespace, output: Output) -> Report:
    """Map a home from the drivers' scans and odometry until Ctrl-C, or from a bag."""
    extras.require("mapping", "making a map, on Python 3.11 or later,")
    from kcare.commissioning.touring.mapping import MappingRun

    setup, file = setup_of(arguments), arguments.file.expanduser()
    if arguments.lockstep:
        raise ConfigError("--lockstep: nobody would drive the robot")

    async def work(bus: Bus, ended: asyncio.Event) -> Report:
        cancel_on_signals()
        run = MappingRun(bus, setup.robot, file, arguments.resume, output.tell)
        try:
            with contextlib.suppress(asyncio.CancelledError):
                await race(run.run(), ended.wait())
        finally:
            await run.finish()
        maker = run.maker
        if not maker.mapper.poses:
            raise Failure(Code.HW_FAULT, "no scan with enough echoes came, so there is no map")
        fields = {"area_m2": round(maker.area_m2, 1), "loop_closures": maker.mapper.closures}
        message = f"Wrote {file}, with {maker.area_m2:.0f} m² of floor."
        if not maker.is_placed:
            lost = "The robot was not found on it, so the last scans were left out."
            return Report(Code.LOST, f"{message} {lost}", fields)
        return Report(Code.OK, f"{message} Next, run `kcare site new`.", fields)

    if arguments.bag:
        from kcare.commissioning.bags import Bag
        from kcare.wiring.graph import NodeSpec
        from kcare.wiring.lockstep import run_lockstep

        async def replayed(graph: "Lockstep") -> Report:
            bag = graph.components["bag"]
            assert isinstance(bag, Bag)
            return await work(graph.bus, bag.ended)

        player = NodeSpec("bag", partial(Bag, path=arguments.bag.expanduser()))
        return run_lockstep(setup, replayed, [player])
    from kcare.wiring.connection import run_on_graph
    from kcare_core.ros.remapping import Remapping

    async def live(bus: "RosBus") -> Report:
        bus.set_remapping(Remapping.of(setup))
        output.tell("Drive the robot slowly through every room. Ctrl-C ends the map.")
        return await work(bus, asyncio.Event())

    return run_on_graph(live)


def explore(arguments: Namespace, output: Output) -> Report:
    """Have the robot map its home by itself, and list the furniture that it finds."""
    extras.require("mapping", "a tour, on Python 3.11 or later,")
    from kcare.commissioning.touring.tour import tour

    if arguments.led and arguments.lockstep:
        raise ConfigError("--lockstep: nobody would drive the robot")

    async def work(bus: Bus, setup: Setup) -> Report:
        output.tell(LED if arguments.led else ALONE)
        ended = await tour(bus, setup, output.tell, arguments.led)
        message = f"Mapped {ended.maker.area_m2:.0f} m² of floor."
        message += f" Spots that I could not get to: {ended.missed}." * bool(ended.missed)
        message += " I could not get back to the start." * (not ended.returned)
        listed = _finds(setup)
        fields = listed.fields | {"area_m2": round(ended.maker.area_m2, 1)}
        return Report(Code.OK, f"{message} {listed.message}", fields, f"{message}\n{listed.text}")

    return with_robot(arguments, work, "tour")


def confirm(arguments: Namespace, output: Output) -> Report:
    """List what the tour found, or add one find to the site."""
    from kcare.commissioning.touring import finds

    async def listed(_: Bus, running: Setup) -> Report:
        return _finds(running)

    if not arguments.words:
        setup = setup_of(arguments)
        alone = partial(_finds, setup)
        given = arguments.lockstep or "site" in setup.settings.model_fields_set
        return alone() if given else with_robot(arguments, listed, without_robot=alone)
    number, *words = arguments.words

    def change(site: Site) -> str:
        if fold(number) == "done" and not words:
            return finds.confirm_fixtures(site)
        digits = re.fullmatch(r"(\d{1,6})[.:]?", number)
        return finds.confirm(
            site, int(digits[1]) if digits else 0, " ".join(words), arguments.kind or ""
        )

    return change_site(arguments, change)


def _finds(setup: Setup) -> Report:
    """List the finds that nobody has confirmed, and draw them on the map."""
    from kcare.commissioning.site_check.plan import draw_finds
    from kcare.commissioning.touring.finds import unconfirmed

    site, picture = load_site(setup.settings.site), storage.folder("cache") / "finds.png"
    finds = unconfirmed(site)
    labelled = {
        f"{n}. {find.name}": find.top.box for n, find in finds.items() if find.kind != "room"
    }
    draw_finds(load_grid(site.map_path), labelled, picture)
    table = "".join(f"{n:>2}. {find.name:22}{find.summary}\n" for n, find in finds.items())
    how = "Accept each with `kcare site confirm NUMBER`, or add another name after the number."
    message = f"The finds are drawn in {picture}. {how}" if finds else "No find is left to confirm."
    message += " End with `kcare site confirm done`." * (not site.occupancy)
    listed = [
        {"number": n, "name": f.name, "kind": f.kind, **dict(f.top)} for n, f in finds.items()
    ]
    return Report(Code.OK, message, {"finds": listed, "picture": str(picture)}, table + message)
