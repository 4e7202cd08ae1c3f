"""Nav2's nodes, for a launch file."""

import posixpath
from pathlib import Path
from typing import Any

import yaml
from ament_index_python.packages import get_package_share_directory, get_packages_with_prefixes
from launch_ros.actions import Node

from kcare.backends.nav2.parameters import OWN_NAMESPACE, nav2_parameters
from kcare_core.codes import ConfigError
from kcare_core.comms import ports
from kcare_core.config.setup import Setup
from kcare_core.text.names import choices

SERVERS = {
    "controller_server": "nav2_controller",
    "planner_server": "nav2_planner",
    "behavior_server": "nav2_behaviors",
    "bt_navigator": "nav2_bt_navigator",
}
MANAGER = "nav2_lifecycle_manager"
PLUGINS = ("nav2_navfn_planner", "nav2_regulated_pure_pursuit_controller")


def nav2_nodes(setup: Setup, space: str, folder: Path, environment: dict[str, str]) -> list[Any]:
    """Return the launch actions that start Nav2, and write its parameters into `folder`.

    `space` is the robot's namespace. Raises ConfigError.
    """
    servers = ({"amcl": "nav2_amcl"} if setup.settings.localization == "amcl" else {}) | SERVERS
    if missing := {*servers.values(), MANAGER, *PLUGINS} - get_packages_with_prefixes().keys():
        raise ConfigError(f"navigation: nav2 needs the ROS packages {choices(sorted(missing))}")

    def whole(name: str) -> str:
        return posixpath.join(space, setup.robot.drivers.names.get(name, name))

    template = Path(get_package_share_directory("kcare")) / "config" / "nav2.yaml"
    file = folder / "nav2.yaml"
    file.write_text(yaml.safe_dump(nav2_parameters(template, setup, whole), sort_keys=False))
    remappings = [(f"/{name}", whole(name)) for name in ("tf", "tf_static")]
    remappings += [(name, whole(name)) for name in (ports.CMD_VEL.name, ports.ROUTE.name)]
    common = {
        "namespace": posixpath.join(space, OWN_NAMESPACE),
        "additional_env": environment,
        "output": "screen",
    }
    nodes = [
        Node(
            package=package,
            executable=name,
            parameters=[file],
            remappings=remappings,
            respawn=True,
            respawn_delay=2.0,
            **common,
        )
        for name, package in servers.items()
    ]
    managed = {"autostart": True, "node_names": list(servers)}
    return [
        *nodes,
        Node(package=MANAGER, executable="lifecycle_manager", parameters=[managed], **common),
    ]
