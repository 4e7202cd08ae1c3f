"""The one description of the graph, which the launcher and lockstep both follow."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, replace

from kcare_core import extras
from kcare_core.codes import ConfigError
from kcare_core.comms.bus import Bus, Component
from kcare_core.config.setup import Settings, Setup


@dataclass(frozen=True)
class NodeSpec:
    """The description of one lifecycle node: its name and the component that it runs."""

    name: str
    component: str | Callable[[Bus, Setup], Component]
    """The component's `module:Class`, or in lockstep a function that builds it.

    Only the process that runs the component imports it.
    """
    without: str = ""
    """What still works when the node is lost. If this is empty, the robot is held at rest."""

    def load(self) -> Callable[[Bus, Setup], Component]:
        """Return the callable that builds the component, importing it if need be."""
        component = self.component
        return pkgutil.resolve_name(component) if isinstance(component, str) else component


SIMULATOR = NodeSpec("simulator", "kcare_sim.simulator:Simulator")
ADAPTER = NodeSpec("adapter", "kcare.backends.adapter.adapter:Adapter")
LOCALIZER = NodeSpec("localizer", "kcare_skills.mapping.node:LocalizerNode")
MOVEIT = NodeSpec("moveit", "kcare.backends.moveit.server:PathServer", "the robot can drive")

ROBOT_NODES = (
    NodeSpec(
        "alerts", "kcare.wiring.alerts:dispatcher", "calls for help are kept until it is back"
    ),
    NodeSpec("safety_monitor", "safety_monitor.monitor:Monitor"),
    NodeSpec(
        "vision_bridge",
        "vision_bridge.bridge:VisionBridge",
        "the robot can drive, and cannot look for things",
    ),
    NodeSpec(
        "navigator",
        "kcare_skills.navigation.navigator:Navigator",
        "teleop and skills that need no driving work",
    ),
    NodeSpec("skills", "kcare_skills.server:SkillServer"),
    NodeSpec(
        "planner", "robot_agent.planner:PlannerNode", "single skills work, and requests do not"
    ),
    NodeSpec("agent", "robot_agent.agent:Agent"),
)
"""The robot's nodes, in the order of activation.

Calls for help come first, and the monitor comes before what it guards.
"""

SIMULATED_ROBOT = (SIMULATOR, *ROBOT_NODES)
"""The nodes of a simulated robot. The simulator stands for the drivers, so it comes first."""


EVERY_NODE = (*SIMULATED_ROBOT, ADAPTER, LOCALIZER, MOVEIT)

CLIENT_NODES = {
    "web": "kcare_web.server:serve",
    "voice": "kcare.voice.node:serve",
    "jobs": "kcare.jobs.node:serve",
}
"""The entry point of each client node.

They have no lifecycle. The manager watches them, but the robot does not wait for them.
"""


def client_nodes_of(settings: Settings) -> list[str]:
    """Return the names of the client nodes that the settings turn on."""
    return ["web"] * settings.dashboard + ["voice"] * settings.voice + ["jobs"] * settings.jobs


def require_client_nodes(settings: Settings) -> None:
    """Raise ConfigError if the dashboard or the job queue is asked for and not installed."""
    if settings.dashboard:
        extras.require("web", "the dashboard, unless --no-dashboard or dashboard:=false is given,")
    if settings.jobs:
        extras.require("jobs", "the job queue, unless --no-jobs or jobs:=false is given,")


def nodes_of(setup: Setup) -> list[NodeSpec]:
    """Return the nodes that this setup needs, in the order of activation.

    Raises ConfigError for back ends that do not go together.
    """
    settings = setup.settings
    if settings.simulated and settings.simulator == "gazebo" and not settings.use_sim_time:
        raise ConfigError("simulator: gazebo needs use_sim_time")
    if setup.is_touring and settings.navigation == "nav2":
        raise ConfigError("mode: tour needs navigation:=bundled, as Nav2 needs a map")
    if settings.localization == "slam_toolbox" and not setup.is_touring:
        raise ConfigError("localization: slam_toolbox makes a new map, and so needs mode:=tour")
    if settings.nav2_namespace and settings.navigation != "nav2" and setup.localization != "amcl":
        raise ConfigError("nav2_namespace needs navigation:=nav2 or localization:=amcl")
    alerts, monitor, *others = ROBOT_NODES
    drivers = [SIMULATOR] * settings.simulated + [ADAPTER] * _adapted(setup)
    backends = _localizer(setup) + [MOVEIT] * (settings.arm_planner == "moveit")
    return [alerts, *drivers, monitor, *backends, *others]


def in_lockstep(setup: Setup, nodes: list[NodeSpec]) -> list[NodeSpec]:
    """Return `nodes`, with the adapter and localizer that a simulator needs. Raises ConfigError."""
    if (setup.settings.navigation, setup.settings.arm_planner) != ("bundled", "bundled"):
        raise ConfigError("Nav2 and MoveIt need the ROS graph, and cannot run in lockstep")
    if setup.localization in ("amcl", "slam_toolbox"):
        raise ConfigError(f"{setup.localization} needs the ROS graph, and cannot run in lockstep")
    simulated = any(node.name == SIMULATOR.name for node in nodes)
    needed = [ADAPTER] * _adapted(setup) + _localizer(setup) if simulated else []
    return [with_backend(node, setup.settings) for node in nodes] + needed


def with_backend(spec: NodeSpec, settings: Settings) -> NodeSpec:
    """Return the node with the component of the back end that the settings choose."""
    if spec.name == "navigator" and settings.navigation == "nav2":
        return replace(spec, component="kcare.backends.nav2.navigator:Nav2Navigator")
    if spec is LOCALIZER and settings.mode == "tour":
        return replace(spec, component="kcare_skills.mapping.dead_reckoning:DeadReckoning")
    if spec is SIMULATOR and settings.simulator == "gazebo":
        return replace(spec, component="kcare_sim.gazebo.simulator:GazeboSimulator")
    return spec


def _localizer(setup: Setup) -> list[NodeSpec]:
    source = setup.localization
    if source != "drivers" and not setup.robot.drivers.odometry:
        user = "mode: tour" if setup.is_touring else f"localization: {source}"
        raise ConfigError(f"{user} needs odometry, and this robot's base has none")
    return [with_backend(LOCALIZER, setup.settings)] * (source in ("bundled", "odometry"))


def _adapted(setup: Setup) -> bool:
    drivers = setup.robot.drivers
    return bool(drivers.joint_states) or setup.pose_from_tf or not drivers.odometry
