"""Settings from a ROS parameter file, which `ros2 launch` and `kcare --config` both take."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from kcare_core.codes import ConfigError
from kcare_core.config.files import explain, read_model
from kcare_core.config.setup import Settings

PATHS = {"site", "robot", "llm_tools", "web_certificate", "whisper_model", "sim_truth"}
"""The settings that may name a file relative to the parameter file."""


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ros__parameters: dict[str, Any] | None = None


class _File(BaseModel):
    every_node: _Section = Field(_Section(), alias="/**")


def read_parameters(file: Path, others: bool = True) -> dict[str, Any]:
    """Return the settings under `/**` in a parameter file. Raises ConfigError.

    With `others`, the file may also hold other programs' parameters, which are ignored.
    """
    read = read_model(file, _File)
    if not (others or read.model_fields_set):
        raise ConfigError(f"{file}: it has no `/**` section; `kcare init` writes an example")
    given = read.every_node.ros__parameters or {}
    try:
        settings = settings_of(
            {n: v for n, v in given.items() if n in Settings.model_fields or not others}
        )
    except ConfigError as error:
        raise ConfigError(f"{file}: {error}") from None
    values = settings.model_dump(exclude_unset=True)
    for name in PATHS & values.keys():
        beside = file.parent / values[name]
        if values[name] and (beside.is_dir() if name == "whisper_model" else beside.is_file()):
            values[name] = str(beside.resolve())
    return values


def settings_of(values: Mapping[str, object]) -> Settings:
    """Validate values as Settings. Raises ConfigError if any is invalid."""
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise ConfigError("; ".join(map(explain, error.errors()))) from error
