"""The `init`, `schema` and `completion` commands, which help with writing files and commands."""

import json
from argparse import Namespace
from importlib import resources
from typing import Any

import argcomplete

from kcare.cli.output import Output, Report
from kcare_core.codes import Code, ConfigError
from kcare_core.config.files import locate
from kcare_core.config.robot import RobotConfig, load_robot
from kcare_core.config.setup import Settings
from kcare_core.config.site import Site
from kcare_core.text.names import choices

_MODELS = {"site": Site, "robot": RobotConfig}
_SET = {"site": "site.yaml"}
_DECIDED = ("simulated",)
"""The settings that the command or the launch file decides, which `init` leaves out."""


def init(arguments: Namespace, output: Output) -> Report:
    """Write a starting config, site, map and JSON Schemas into a folder, overwriting nothing."""
    folder, maps = arguments.folder.expanduser(), locate("home", "sites").parent / "maps"
    robot = _robot_files(arguments.robot) if arguments.robot else {}
    contents = {
        "kcare.yaml": _config(_SET | {"robot": "robot.yaml"} if robot else _SET).encode(),
        **robot,
        "site.yaml": (resources.files(__package__) / "starting_site.yaml").read_bytes(),
        **{f"maps/{file.name}": file.read_bytes() for file in sorted(maps.glob("home.*"))},
        **{f"{kind}.schema.json": json.dumps(_schema(kind), indent=1).encode() for kind in _MODELS},
    }
    try:
        if taken := [name for name in contents if (folder / name).exists()]:
            raise ConfigError(f"{folder}: nothing is written, as these exist: {choices(taken)}")
        (folder / "maps").mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            with (folder / name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise ConfigError(f"{error.filename}: {error.strerror}") from error
    message = f"Wrote {choices(contents)}. Try: kcare up --config {folder / 'kcare.yaml'}"
    return Report(Code.OK, message, {"files": [str(folder / name) for name in contents]})


def schema(arguments: Namespace, output: Output) -> Report:
    """Print the JSON Schema of a site file or a robot file."""
    made = _schema(arguments.kind)
    return Report(Code.OK, "", {"schema": made}, json.dumps(made, indent=1))


def completion(arguments: Namespace, output: Output) -> Report:
    """Print the script that sets up a shell's tab completion."""
    output.yield_stdout()
    print(argcomplete.shellcode(["kcare"], shell=arguments.shell))
    return Report(Code.OK, "")


def _schema(kind: str) -> dict[str, Any]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | _MODELS[kind].model_json_schema()  # type: ignore[attr-defined]


def _robot_files(name: str) -> dict[str, bytes]:
    """Return the contents of a bundled robot's files, by the names of their copies.

    `commission` and `calibrate` cannot change the bundled files themselves.
    """
    robot = load_robot(name)
    if robot.path.parent != locate("kaair", "robots").parent:
        raise ConfigError(f"--robot: {name} is your own already; name it in kcare.yaml")
    urdf = (robot.path.parent / robot.urdf).read_bytes()
    return {"robot.yaml": robot.path.read_bytes(), robot.urdf: urdf}


def _config(given: dict[str, str]) -> str:
    lines = [
        "# For `kcare up --config FILE` and `ros2 launch kcare robot.launch.py params_file:=FILE`.",
        "# A line that is commented out shows the default. A path may be relative to this file.",
        "/**:",
        "  ros__parameters:",
    ]
    for name, field in Settings.model_fields.items():
        if name not in _DECIDED:
            value = json.dumps(given.get(name, field.default), ensure_ascii=False)
            lines += [
                f"    # {field.description}",
                f"    {'# ' * (name not in given)}{name}: {value}",
                "",
            ]
    return "\n".join(lines)
