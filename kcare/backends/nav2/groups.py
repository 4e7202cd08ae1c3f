"""The outside lifecycle nodes that a setup needs: those of Nav2, AMCL or slam_toolbox."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from kcare.backends.nav2.parameters import OWN_NAMESPACE
from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup
from kcare_core.text.names import choices


class Program(NamedTuple):
    """An executable of a ROS package."""

    package: str
    executable: str


@dataclass(frozen=True)
class Group:
    """Nodes that share a namespace and a parameter file, and that one lifecycle manager starts."""

    setting: str
    """The setting that asks for them, as an error names it."""
    namespace: str
    """Their namespace within the robot's, so that their `map` or `pose` is not kcare's."""
    template: str
    nodes: dict[str, Program]
    """Each node's program, by the node's name and in the order of activation."""
    plugins: tuple[str, ...] = ()
    restarts: bool = True
    """Whether a node that dies or stalls is restarted."""


MANAGER = Program("nav2_lifecycle_manager", "lifecycle_manager")
AMCL = {"amcl": Program("nav2_amcl", "amcl")}
SERVERS = {
    "controller_server": Program("nav2_controller", "controller_server"),
    "planner_server": Program("nav2_planner", "planner_server"),
    "behavior_server": Program("nav2_behaviors", "behavior_server"),
    "bt_navigator": Program("nav2_bt_navigator", "bt_navigator"),
}
PLUGINS = ("nav2_navfn_planner", "nav2_regulated_pure_pursuit_controller")
SLAM_TOOLBOX = {"slam_toolbox": Program("slam_toolbox", "async_slam_toolbox_node")}


def group_of(setup: Setup) -> Group | None:
    """Return the nodes that a launch file starts for this setup, if there are any."""
    if setup.localization == "slam_toolbox":
        # It stalls while it closes a loop, and a restart would lose the map.
        setting = "localization: slam_toolbox"
        return Group(setting, "slam", "slam_toolbox.yaml", SLAM_TOOLBOX, restarts=False)
    if setup.settings.nav2_namespace:
        return None
    amcl = AMCL if setup.localization == "amcl" else {}
    if setup.settings.navigation == "nav2":
        return Group("navigation: nav2", OWN_NAMESPACE, "nav2.yaml", amcl | SERVERS, PLUGINS)
    return Group("localization: amcl", OWN_NAMESPACE, "nav2.yaml", amcl) if amcl else None


def require_packages(group: Group, installed: Collection[str]) -> None:
    """Raise ConfigError unless all the ROS packages that the group needs are installed."""
    needed = {program.package for program in (*group.nodes.values(), MANAGER)} | {*group.plugins}
    if missing := needed.difference(installed):
        raise ConfigError(f"{group.setting} needs the ROS packages {choices(sorted(missing))}")
