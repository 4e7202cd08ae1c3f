"""Connecting the command line and the Python API to the ROS graph, and to a robot on it."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping

import rclpy
from rclpy.node import Node

from kcare.wiring.environment import domain_id, namespace
from kcare.wiring.launcher import Launcher, claim_robot
from kcare.wiring.manager import START_TIMEOUT_S
from kcare.wiring.real import why_real
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Value
from kcare_core.comms.messages import GraphState
from kcare_core.config.setup import Settings, Setup
from kcare_core.processes import free_orphaned_memory
from kcare_core.ros.bus import RosBus
from kcare_core.ros.loop import RosLoop
from kcare_core.tasks import until
from kcare_core.text.names import choices

DISCOVERY_S = 1.0
"""How long a robot that `kcare` did not start has to show itself."""
REAL_DISCOVERY_S = 5.0
READY_TIMEOUT_S = START_TIMEOUT_S + 10


def run_on_graph(main: Callable[[RosBus], Awaitable[Value]]) -> Value:
    """Run `main` on a node of its own, and return what it returns."""
    free_orphaned_memory()
    space, context = namespace(), rclpy.Context()
    rclpy.init(
        args=["--ros-args", "--disable-external-lib-logs"],
        context=context,
        domain_id=domain_id(),
        signal_handler_options=rclpy.SignalHandlerOptions.NO,
    )
    quiet = {"enable_rosout": False, "start_parameter_services": False}
    node = Node(f"kcare_{os.getpid()}", namespace=space, context=context, **quiet)
    loop = RosLoop(node)
    bus = RosBus(node, loop)
    try:
        return loop.run_until_complete(main(bus))
    finally:
        bus.close()  # An action client that is left over would keep the node on the graph.
        loop.close()
        node.destroy_node()
        context.shutdown()


class GraphView:
    """A subscription that holds the graph's state as the manager last published it."""

    def __init__(self, bus: Bus) -> None:
        self.state: GraphState | None = None
        self._since = asyncio.get_running_loop().time()
        self.close = bus.subscribe(ports.GRAPH_STATE, self._read)

    def _read(self, state: GraphState) -> None:
        self.state = state

    async def discover(self, patience_s: float = DISCOVERY_S) -> bool:
        """Return whether a robot is heard within `patience_s` of this view's creation."""
        waited_s = asyncio.get_running_loop().time() - self._since
        return await until(lambda: self.state is not None, patience_s - waited_s)

    async def settled(self, given_up: Callable[[], bool] = lambda: False) -> GraphState:
        """Wait until no node is starting, or one has failed. Raises Failure or ConfigError."""

        def states() -> set[str]:
            return {node.state for node in self.state.nodes} if self.state else {"starting"}

        await until(
            lambda: "starting" not in states() or bool({"failed", "lost"} & states()) or given_up(),
            READY_TIMEOUT_S,
        )
        if self.state is None:
            raise Failure(Code.NODE_LOST, f"the manager node was silent for {READY_TIMEOUT_S:g} s")
        if failed := [node.detail for node in self.state.nodes if node.state == "failed"]:
            raise ConfigError(failed[0])
        return self.state


@contextlib.asynccontextmanager
async def reach_robot(
    bus: RosBus,
    setup: Setup,
    sim: bool,
    tell: Callable[[str], None],
    before_start: Callable[[], object],
    fronts: Iterable[str] = (),
) -> AsyncIterator[GraphState]:
    """Yield the state of the running robot, or else of a simulator that lasts for the context.

    `before_start` is called before a simulator starts, and may raise to prevent it. With `sim`, the
    robot is never a real one. Without it, no simulator starts in place of a real one. `fronts` are
    the client nodes to start with a simulator, once it is active.
    """
    view = GraphView(bus)
    setup.check()
    real = "" if sim else why_real(setup)
    found = await view.discover(REAL_DISCOVERY_S if real else DISCOVERY_S)
    async with contextlib.AsyncExitStack() as stack:
        if not found and (claim := claim_robot(bus.scope)):
            stack.enter_context(claim)
            if real:
                raise Failure(
                    Code.NODE_LOST,
                    f"no robot answers on {bus.scope}, and {real}; check ROS_DOMAIN_ID and"
                    " KCARE_NAMESPACE, or add --sim to start a simulator",
                )
            before_start()
            tell("Starting the simulated robot.")
            launched = _launched(bus, view, setup, tell, {}, fronts)
            state = await stack.enter_async_context(launched)
        else:
            state = await view.settled()
        if sim and not state.simulated:
            raise ConfigError("--sim: the running robot is real; set another ROS_DOMAIN_ID")
        if state.use_sim_time:
            bus.follow_sim_time()
        yield state


def prefer_sim_time(setup: Setup) -> Setup:
    """Return the setup with simulated time turned on, unless `use_sim_time` was given.

    A robot in a namespace is left as it is, since such robots would share one /clock.
    """
    if "use_sim_time" in setup.settings.model_fields_set or namespace() != "/":
        return setup
    return Setup(setup.settings.model_copy(update={"use_sim_time": True}))


def check_same(graph: GraphState, setup: Setup, given: Iterable[str]) -> None:
    """Raise ConfigError if the running robot contradicts one of the `given` settings."""
    theirs = Setup(Settings(site=graph.site, robot=graph.robot, seed=graph.seed)).resolved()
    for name in given:
        if getattr(setup.resolved(), name) != (running := getattr(theirs, name)):
            raise ConfigError(
                f"--{name}: the running robot has {running}; leave the option out,"
                " or set another ROS_DOMAIN_ID"
            )


@contextlib.asynccontextmanager
async def own_simulator(
    bus: Bus, setup: Setup, programs: Mapping[str, str] | None = None, fronts: Iterable[str] = ()
) -> AsyncIterator[GraphView]:
    """Start a simulator and yield a view of it. Raises Failure if a robot is running already.

    It is for benchmarks, which must never command a robot that they did not start, nor alert
    anyone.
    """
    view = GraphView(bus)
    if await view.discover() or not (claim := claim_robot(bus.scope)):
        raise Failure(Code.BUSY, "a robot is running; set another ROS_DOMAIN_ID")
    with claim:
        if "simulated_alerts" not in setup.settings.model_fields_set:
            setup = Setup(setup.settings.model_copy(update={"simulated_alerts": False}))
        async with _launched(bus, view, setup, lambda _: None, programs or {}, fronts):
            yield view


@contextlib.asynccontextmanager
async def _launched(
    bus: Bus,
    view: GraphView,
    setup: Setup,
    tell: Callable[[str], None],
    programs: Mapping[str, str],
    fronts: Iterable[str],
) -> AsyncIterator[GraphState]:
    settings = setup.resolved()
    slow = settings.use_sim_time or settings.simulator == "gazebo" or settings.sim_speed < 1
    settings = settings.model_copy(update={"simulated": True, "use_sim_time": slow})
    launcher = Launcher(settings, tell, programs)
    unsubscribe = bus.subscribe(ports.GRAPH_STATE, launcher.hear_manager)
    supervising = asyncio.create_task(launcher.supervise())
    try:
        state = await _active(view, launcher)
        for name in fronts:
            launcher.start(name)
        yield state
    finally:
        supervising.cancel()
        unsubscribe()
        launcher.stop()


async def _active(view: GraphView, launcher: Launcher) -> GraphState:
    try:
        state = await view.settled(lambda: bool(launcher.deaths))
    finally:
        if launcher.deaths:
            raise Failure(Code.NODE_LOST, launcher.deaths[0])
    lost = [f"the {node.node} node {node.detail}" for node in state.nodes if node.state == "lost"]
    late = [f"the {node.node} node is not active" for node in state.nodes if node.state != "active"]
    if late:
        raise Failure(Code.NODE_LOST, f"{choices(lost or late)}; see {launcher.logs}")
    return state
