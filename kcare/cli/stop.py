"""The `stop`, `reset` and `release` commands. No mistake in a site or robot file can delay them."""

from argparse import Namespace

from kcare.cli.output import Output, Report
from kcare.wiring.connection import GraphView, run_on_graph
from kcare.wiring.launcher import claim_robot
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.comms.messages import Outcome
from safety_monitor.kernel.stops import stop_file


def stop(arguments: Namespace, output: Output) -> Report:
    outcome = run_on_graph(lambda bus: Client(bus).stop())
    text = "The robot is stopped. `kcare reset` releases it." if outcome.success else ""
    return Report(outcome.code, outcome.message, text=text)


def reset(arguments: Namespace, output: Output) -> Report:
    """Release a stop."""
    outcome = run_on_graph(_reset)
    text = "The stop is released." if outcome.success else ""
    return Report(outcome.code, outcome.message, text=text)


async def _reset(bus: Bus) -> Outcome:
    """Release the running robot's stop, or else the one that an ended simulator left.

    That stored stop would otherwise hold the next simulator.
    """
    stored = stop_file(bus.scope, simulated=True)
    if (
        stored.exists()
        and not await GraphView(bus).discover()
        and (claim := claim_robot(bus.scope))
    ):
        with claim:
            stored.unlink()
        return Outcome(message="no robot is running; the last simulator's stop is released")
    return await Client(bus).reset()


def release(arguments: Namespace, output: Output) -> Report:
    """Open the gripper, whether or not the robot is stopped."""
    outcome = run_on_graph(lambda bus: Client(bus).open_gripper())
    text = "The gripper is open." if outcome.success else ""
    return Report(outcome.code, outcome.message, text=text)
