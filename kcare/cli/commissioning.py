"""The `shadow`, `commission`, `calibrate` and `wait` commands, and how they reach a robot."""

import asyncio
import contextlib
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from kcare.api.results import fields_of
from kcare.cli.output import Output, Report
from kcare.cli.session import cancel_on_signals
from kcare.cli.settings import setup_of
from kcare.wiring.real import require_simulation
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms.bus import Bus
from kcare_core.config.setup import Setup
from kcare_core.text.names import choices

if TYPE_CHECKING:
    from kcare.wiring.lockstep import Lockstep
    from kcare_core.ros.bus import RosBus

Work = Callable[[Bus, Setup], Awaitable[Report]]
DISCOVERY_S = 5.0


def with_robot(
    arguments: Namespace,
    work: Work,
    mode: str = "",
    without_robot: Callable[[], Report] | None = None,
) -> Report:
    """Run `work` on the running robot, or with `--lockstep` on a simulator in `mode`.

    A running robot's own site and robot files are used. If no robot is running, `alone` is called
    instead, if it is given.
    """
    setup = setup_of(arguments)
    if arguments.lockstep:
        from kcare.wiring.lockstep import run_lockstep

        setup = in_mode(setup, mode)
        setup.check()
        require_simulation(setup, arguments.sim)

        async def in_lockstep(graph: "Lockstep") -> Report:
            cancel_on_signals()
            return await work(graph.bus, setup)

        return _cancellable(partial(run_lockstep, setup, in_lockstep))
    from kcare.doctor.survey import running_setup
    from kcare.wiring.connection import GraphView, check_same, run_on_graph
    from kcare_core.ros.remapping import Remapping

    async def on_graph(bus: "RosBus") -> Report:
        cancel_on_signals()
        if not await (view := GraphView(bus)).discover(DISCOVERY_S):
            if without_robot:
                return without_robot()
            raise Failure(Code.NODE_LOST, f"no robot answers on {bus.scope}; start it first")
        graph = await view.settled()
        check_same(graph, setup, setup.settings.model_fields_set & {"site", "robot"})
        with contextlib.ExitStack() as stack:
            running = await running_setup(bus.node, setup, stack)
        own = {"site": graph.site, "robot": graph.robot}
        running = Setup(running.settings.model_copy(update=own))
        bus.set_remapping(Remapping.of(running))
        if graph.use_sim_time:
            bus.follow_sim_time()
        return await work(bus, running)

    return _cancellable(partial(run_on_graph, on_graph))


def shadow(arguments: Namespace, output: Output) -> Report:
    """Print each plan and safety verdict of a robot in shadow mode, live or from a bag."""
    from kcare.commissioning.shadow_mode import ShadowLog

    request = " ".join(arguments.words)
    if arguments.lockstep and not (request or arguments.bag):
        raise ConfigError("--lockstep: nothing would happen; give a request or --bag")

    async def watch(bus: Bus, _: Setup, ended: asyncio.Event | None = None) -> Report:
        await (watching := ShadowLog(bus, output.reply)).begin()
        fields: dict[str, Any] = {"verdicts": watching.verdicts}
        if request:
            result = await watching.ask(request)
            if not result.steps or result.code is not Code.REFUSED:
                return Report(result.code, result.message, fields | fields_of(result))
            fields |= fields_of(result)
        if ended or not request:
            output.tell("Watching. Ctrl-C ends it.")
            with contextlib.suppress(asyncio.CancelledError):
                await (ended or asyncio.Event()).wait()
        return Report(Code.OK, f"{len(watching.verdicts)} verdicts. Nothing was sent.", fields)

    if not arguments.bag:
        return with_robot(arguments, watch, "shadow")
    from kcare.commissioning.bags import Bag, played_topics
    from kcare.wiring.driver_topics import expected_topics
    from kcare.wiring.graph import NodeSpec, nodes_of
    from kcare.wiring.lockstep import run_lockstep

    setup = in_mode(setup_of(arguments), "shadow")
    setup.check()
    nodes = [*nodes_of(setup), NodeSpec("bag", partial(Bag, path=arguments.bag.expanduser()))]

    async def play(graph: "Lockstep") -> Report:
        cancel_on_signals()
        bag = graph.components["bag"]
        assert isinstance(bag, Bag)
        report = await watch(graph.bus, setup, bag.ended)
        sensors = [each.topic for each in expected_topics(setup) if each.rate_hz]
        silent = [n for n, t in played_topics(setup).items() if t in sensors and n not in bag.heard]
        if silent:
            output.tell(f"The bag had nothing on {choices(silent)}.")
        return report

    return _cancellable(partial(run_lockstep, setup, play, nodes))


def commission(arguments: Namespace, output: Output) -> Report:
    """Measure the drivers, and save the safety monitor's margins in the robot file."""
    from kcare.commissioning.drivers import DriverMeasurement
    from kcare.commissioning.robot_io import RobotIO

    async def work(bus: Bus, setup: Setup) -> Report:
        with closing(RobotIO(bus, setup)) as robot_io:
            margins = await DriverMeasurement(robot_io, output.tell).run()
        table = "".join(f"{name:12}{value:g}\n" for name, value in margins.items())
        message = await reload_after_save(bus, f"The margins are in {setup.robot.path}.")
        return Report(Code.OK, message, {"margins": margins}, table + message)

    return with_robot(arguments, work, "cautious")


def calibrate(arguments: Namespace, output: Output) -> Report:
    """Measure the cameras' mounts and save them, or with `--print` only write the board's PDF."""
    from kcare.commissioning.calibration import Calibration, print_board
    from kcare.commissioning.robot_io import RobotIO

    square_m = arguments.square / 1000
    if arguments.print:
        print_board(arguments.print.expanduser(), square_m)
        how = f"Print it at 100%, so that a square is {arguments.square:g} mm."
        return Report(Code.OK, f"Wrote {arguments.print}. {how}")

    async def work(bus: Bus, setup: Setup) -> Report:
        with closing(RobotIO(bus, setup)) as robot_io:
            found = await Calibration(robot_io, square_m, output.tell).run()
        told = "{}: moved by {moved_mm} mm and {turned_deg} degrees, from {views} views\n"
        table = "".join(told.format(name, **found[name]) for name, _ in setup.robot.cameras)
        message = (
            f"The residual is {found['residual_px']} px. The mounts are in {setup.robot.path}."
        )
        return Report(Code.OK, message, found, table + await reload_after_save(bus, message))

    return with_robot(arguments, work, "cautious")


def wait(arguments: Namespace, output: Output) -> Report:
    """Wait until each of the drivers' periodic topics has published."""
    from kcare.wiring.connection import run_on_graph
    from kcare.wiring.driver_topics import expected_topics
    from kcare_core.ros.remapping import Remapping
    from kcare_core.tasks import until

    setup = setup_of(arguments)
    setup.check()
    silent = {each.topic for each in expected_topics(setup) if each.rate_hz}

    async def listen(bus: "RosBus") -> Report:
        bus.set_remapping(Remapping.of(setup))
        for topic in list(silent):
            bus.subscribe(topic, lambda _, topic=topic: silent.discard(topic))  # type: ignore[misc]
        if await until(lambda: not silent, arguments.timeout_s):
            return Report(Code.OK, "Every driver has spoken.")
        names = sorted(bus.resolve(topic.name) for topic in silent)
        problem = f"nothing came in {arguments.timeout_s:g} s on {choices(names)}"
        return Report(Code.HW_FAULT, problem, {"silent": names})

    return run_on_graph(listen)


async def reload_after_save(bus: Bus, message: str) -> str:
    """Have the robot reload its changed files, and return `message`.

    A robot in lockstep ends with its command, and needs no reload.
    """
    from kcare.commissioning.reloading import reload

    if bus.scope:
        await reload(bus)
    return message


def in_mode(setup: Setup, mode: str) -> Setup:
    return Setup(setup.settings.model_copy(update={"mode": mode})) if mode else setup


def _cancellable(run: Callable[[], Report]) -> Report:
    try:
        return run()
    except asyncio.CancelledError:
        raise Failure(Code.CANCELLED, "Cancelled.") from None
