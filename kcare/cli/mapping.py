"""The `site map` command."""

import asyncio
import contextlib
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from kcare.cli.output import Output, Report
from kcare.cli.session import cancel_on_signals
from kcare.cli.settings import setup_of
from kcare_core import extras
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms.bus import Bus
from kcare_core.tasks import race

if TYPE_CHECKING:
    from kcare.wiring.lockstep import Lockstep
    from kcare_core.ros.bus import RosBus


def make_map(arguments: Namespace, output: Output) -> Report:
    """Map a home from the drivers' scans and odometry until Ctrl-C, or from a bag."""
    extras.require("mapping", "making a map, on Python 3.11 or later,")
    from kcare.commissioning.mapping import MappingRun

    setup, file = setup_of(arguments), arguments.file.expanduser()
    if arguments.lockstep:
        raise ConfigError("--lockstep: nobody would drive the robot")

    async def work(bus: Bus, ended: asyncio.Event) -> Report:
        cancel_on_signals()
        run = MappingRun(bus, setup.robot, file, arguments.resume, output.tell)
        with contextlib.suppress(asyncio.CancelledError):
            await race(run.run(), ended.wait())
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
