"""The nodes of Nav2, AMCL or slam_toolbox, for a launch file."""

import posixpath
from pathlib import Path
from typing import Any

import yaml
from ament_index_python.packages import get_package_share_directory
from launch_ros.actions import Node

from kcare.backends.nav2.groups import MANAGER, Group
from kcare.backends.nav2.parameters import parameters_of
from kcare_core.comms import ports
from kcare_core.config.setup import Setup


def launch_group(
    group: Group, setup: Setup, space: str, folder: Path, environment: dict[str, str]
) -> list[Any]:
    """Return the launch actions that start a group, and write its parameters into `folder`.

    `space` is the robot's namespace.
    """

    def whole(name: str) -> str:
        return posixpath.join(space, setup.robot.drivers.names.get(name, name))

    template = Path(get_package_share_directory("kcare")) / "config" / group.template
    file = folder / group.template
    file.write_text(yaml.safe_dump(parameters_of(template, setup, whole), sort_keys=False))
    remappings = [(f"/{name}", whole(name)) for name in ("tf", "tf_static")]
    remappings += [(name, whole(name)) for name in (ports.CMD_VEL.name, ports.ROUTE.name)]
    common = {
        "namespace": posixpath.join(space, group.namespace),
        "additional_env": environment,
        "output": "screen",
    }
    nodes = [
        Node(
            **program._asdict(),
            parameters=[file],
            remappings=remappings,
            respawn=group.restarts,
            respawn_delay=2.0,
            **common,
        )
        for program in group.nodes.values()
    ]
    managed = {"autostart": True, "node_names": list(group.nodes)}
    unwatched = {} if group.restarts else {"bond_timeout": 0.0}
    return [*nodes, Node(**MANAGER._asdict(), parameters=[managed | unwatched], **common)]
