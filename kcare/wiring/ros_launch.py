"""The graph as a description for `ros2 launch`. Only the launch files import this."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from ament_index_python.packages import get_packages_with_prefixes
from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, RegisterEventHandler
from launch.event_handlers import OnProcessExit, OnShutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from kcare.backends.nav2.groups import group_of, require_packages
from kcare.backends.nav2.launch import launch_group
from kcare.wiring.alerts import require_directory
from kcare.wiring.environment import discovery, domain_id, namespace
from kcare.wiring.graph import client_nodes_of, nodes_of, require_client_nodes
from kcare.wiring.launcher import claim_robot, forget_simulated_home, logs_folder
from kcare.wiring.lifecycle import TURN_S
from kcare.wiring.node import BAD_CONFIG, DISPLAY, MANAGER
from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.comms.client import REST_TIMEOUT_S
from kcare_core.config.parameters import PATHS, read_parameters, settings_of
from kcare_core.config.setup import Settings, Setup
from kcare_core.processes import LAUNCHER_PID, free_orphaned_memory

RESPAWN_S = 1.0


def describe(**fixed: object) -> LaunchDescription:
    """Return the robot's launch description, with a launch argument for each setting.

    An argument that is left empty leaves its parameter to the file, or at its default. `fixed` are
    the parameters that the launch file decides.
    """
    texts = {
        "namespace": "The robot's namespace, within any that an including file has pushed.",
        "params_file": "A ROS parameter file for every node. The other arguments override it.",
    }
    for name, field in Settings.model_fields.items():
        if name in fixed:
            continue
        default = ",".join(field.default) if isinstance(field.default, tuple) else field.default
        texts[name] = f"{field.description} Unset: {'none' if default == '' else default}."
    arguments = [
        DeclareLaunchArgument(name, default_value="", description=text)
        for name, text in texts.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=_start, args=[fixed])])


def _start(context: LaunchContext, fixed: dict[str, object]) -> list[Any]:
    """Return the actions that launch every node. Raises ConfigError before any node starts."""
    given = {name: text.strip() for name, text in _texts(context).items()}
    files = _file(given["params_file"])
    values = {name: given[name] for name in Settings.model_fields if given.get(name)} | fixed
    setup, parameters = _parameters(values, files)
    names = [spec.name for spec in nodes_of(setup)]
    require_directory()
    require_client_nodes(setup.settings)
    own = given["namespace"]
    pushed = "" if own.startswith("/") else given.get("ros_namespace", "")
    space = namespace(f"{pushed}/{own}")
    scope = storage.scope(domain_id(), space)
    if not (claim := claim_robot(scope)):
        raise ConfigError("a robot is running already; set another namespace or ROS_DOMAIN_ID")
    free_orphaned_memory()
    environment = {LAUNCHER_PID: str(os.getpid()), **discovery(setup.settings.peers)}
    if setup.settings.simulated:
        forget_simulated_home(scope)
    actions = [RegisterEventHandler(OnShutdown(on_shutdown=lambda *_: claim.close()))]
    actions += _back_ends(setup, space, scope, logs := logs_folder(scope), environment)
    for name in (*names, MANAGER, DISPLAY, *client_nodes_of(setup.settings)):
        node = Node(
            executable=sys.executable,
            arguments=["-m", "kcare.wiring.node", name],
            exec_name=name,
            namespace=space,
            parameters=[*files, parameters],
            # `-m` would import from the user's folder, which may hold anything.
            cwd=str(logs),
            additional_env=environment,
            output="screen",
            respawn=True,
            respawn_delay=RESPAWN_S,
            sigterm_timeout=str(TURN_S + REST_TIMEOUT_S),
        )
        ended = OnProcessExit(target_action=node, on_exit=partial(_ended, name))
        actions += [RegisterEventHandler(ended), node]
    return actions


def _texts(context: LaunchContext) -> dict[str, str]:
    return {name: t for name, t in context.launch_configurations.items() if isinstance(t, str)}


def _file(text: str) -> list[Path]:
    """Return the parameter file in a list, which is empty if none is given.

    A missing file raises ConfigError. launch_ros would only warn, and start the robot without it.
    """
    if text and not Path(text).expanduser().is_file():
        raise ConfigError(f"params_file: {text}: no such file")
    return [Path(text).expanduser().resolve()] if text else []


def _parameters(values: dict[str, Any], files: list[Path]) -> tuple[Setup, dict[str, Any]]:
    """Return the Setup that every node will have, and the parameters to add to the file's."""
    for name, text in values.items():
        if isinstance(Settings.model_fields[name].default, tuple):
            values[name] = [part.strip() for part in text.split(",")]
    filed = {name: value for file in files for name, value in read_parameters(file).items()}
    setup = Setup(settings_of(filed | values))
    chosen = setup.resolved().model_dump(mode="json", include={*values, *PATHS & filed.keys()})
    # Without a type, launch_ros would read a model named 1.5 as a number.
    typed = {n: ParameterValue(v, value_type=str) for n, v in chosen.items() if isinstance(v, str)}
    return setup, chosen | typed


def _back_ends(
    setup: Setup, space: str, scope: str, folder: Path, environment: dict[str, str]
) -> list[Any]:
    """Return the launch actions for the processes that are not kcare's own."""
    settings, nodes = setup.settings, []
    if group := group_of(setup):
        require_packages(group, get_packages_with_prefixes())
        nodes += launch_group(group, setup, space, folder, environment)
    if settings.simulated and settings.simulator == "gazebo" and settings.gz_bridge:
        from kcare_sim.gazebo import sensors, server

        (config := folder / "gz_bridge.yaml").write_text(
            yaml.safe_dump(sensors.bridge_config(setup.robot))
        )
        bridge = Node(
            package="ros_gz_bridge",
            executable="parameter_bridge",
            namespace=space,
            parameters=[{"config_file": str(config)}],
            additional_env=environment | server.environment(scope),
            output="screen",
        )
        nodes.append(bridge)
    return nodes


def _ended(name: str, event: Any, _: LaunchContext) -> None:
    if event.returncode == BAD_CONFIG:
        raise ConfigError(f"the {name} node refused its parameters, as it says above")
