"""Making a connection to a robot, on the ROS graph or in lockstep.

ROS and MuJoCo read the environment as they load, so each is imported once that is prepared.
"""

from kcare.wiring.environment import prepare_environment
from kcare.wiring.real import require_simulation
from kcare_core.comms.connection import RobotConnection
from kcare_core.config.setup import Setup


def connect_to_robot(setup: Setup, given: list[str], lockstep: bool, sim: bool) -> RobotConnection:
    """Return an unopened connection to the running robot, or else to a new simulator.

    A running robot must not contradict the settings that `given` names.
    """

    def in_lockstep(link: RobotConnection) -> None:
        prepare_environment()
        from kcare.wiring.lockstep import run_lockstep

        setup.check()
        require_simulation(setup, sim)
        run_lockstep(setup, lambda graph: link.serve_until_closed(graph.bus))

    def on_graph(link: RobotConnection) -> None:
        prepare_environment()
        from kcare.wiring.connection import check_same, prefer_sim_time, reach_robot, run_on_graph
        from kcare_core.ros.bus import RosBus

        async def main(bus: RosBus) -> None:
            async with reach_robot(
                bus, prefer_sim_time(setup), sim, lambda _: None, lambda: None
            ) as graph:
                check_same(graph, setup, given)
                await link.serve_until_closed(bus)

        setup.check()
        run_on_graph(main)

    return RobotConnection(in_lockstep if lockstep else on_graph, lockstep)


def connect_to_graph() -> RobotConnection:
    """Return an unopened connection to the ROS graph, which neither starts nor needs a robot."""

    def wire(link: RobotConnection) -> None:
        prepare_environment()
        from kcare.wiring.connection import run_on_graph

        run_on_graph(link.serve_until_closed)

    return RobotConnection(wire)
