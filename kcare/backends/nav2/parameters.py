"""The parameters of Nav2 and slam_toolbox: templates in `config/`, filled in for the robot."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

from kcare_core.comms import ports
from kcare_core.config.setup import Setup

OWN_NAMESPACE = "nav2"
"""The namespace, within the robot's, of the Nav2 that kcare's launch files start."""


def parameters_of(template: Path, setup: Setup, whole: Callable[[str], str]) -> dict[str, Any]:
    """Return the template's parameters, with each `$name` value filled in.

    `whole` returns a port's fully qualified name on the graph.
    """
    base, drivers = setup.robot.base, setup.robot.drivers
    values = {
        "base_frame": base.frame,
        "map_frame": drivers.map_frame,
        # A base with no odometry has no such frame in `tf`.
        "odom_frame": drivers.odom_frame if drivers.odometry else drivers.map_frame,
        "radius": base.radius,
        "inflation": 2 * base.radius,
        "max_speed": base.max_speed,
        "max_turn_rate": base.max_turn_rate,
        "max_turn_acceleration": base.max_turn_acceleration,
        "stamped": setup.settings.cmd_vel_stamped,
        "use_sim_time": setup.settings.use_sim_time,
    }
    values |= {
        t.name: whole(t.name) for t in (ports.SCAN, ports.ODOMETRY, ports.MAP, ports.SITE_MAP)
    }

    def filled(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: filled(inner) for key, inner in part.items()}
        return values[part[1:]] if isinstance(part, str) and part.startswith("$") else part

    nodes = yaml.safe_load(template.read_bytes())
    if slam := nodes.get("/**/slam_toolbox"):  # Its file has no `$name`, so that it works alone.
        shared = ("use_sim_time", "map_frame", "odom_frame", "base_frame")
        slam["ros__parameters"] |= {name: f"${name}" for name in shared} | {"scan_topic": "$scan"}
    return filled(nodes)
