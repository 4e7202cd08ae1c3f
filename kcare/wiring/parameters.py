"""A node's ROS parameters, generated from `Settings`."""

from collections.abc import Callable
from typing import Any

from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.exceptions import ParameterException
from rclpy.node import Node

from kcare_core.codes import ConfigError
from kcare_core.config.parameters import settings_of
from kcare_core.config.setup import Settings

AT_START = {"use_sim_time", "sim_speed", "navigation"}
"""The parameters that are read only at start, as they choose a process's clock or component."""


def declare_settings(node: Node, changeable: Callable[[], bool]) -> None:
    """Declare a ROS parameter for each field of `Settings`. Raises ConfigError.

    A later change is refused unless `changeable` says that the node has yet to read them.
    """
    for name, schema in Settings.model_json_schema()["properties"].items():
        if node.has_parameter(name):  # rclpy declares use_sim_time.
            continue
        descriptor = ParameterDescriptor(description=schema["description"])
        if schema["type"] == "integer":
            limits = IntegerRange(from_value=schema["minimum"], to_value=schema["maximum"])
            descriptor.integer_range = [limits]
        if schema["type"] == "number":
            limits = FloatingPointRange(from_value=schema["minimum"], to_value=schema["maximum"])
            descriptor.floating_point_range = [limits]
        try:
            node.declare_parameter(name, schema["default"], descriptor)
        except ParameterException as error:
            raise ConfigError(f"parameters: {error.args[0]}") from error

    def check(parameters: list[Any]) -> SetParametersResult:
        values = {p.name: p.value for p in parameters if p.name in Settings.model_fields}
        if values.keys() & AT_START:
            return SetParametersResult(reason="it is read once, when the process starts")
        if values and not changeable():
            return SetParametersResult(reason="it is read once, when the node is configured")
        try:
            settings_of(values)
        except ConfigError as error:
            return SetParametersResult(reason=str(error))
        return SetParametersResult(successful=True)

    node.add_on_set_parameters_callback(check)


def read_settings(node: Node) -> Settings:
    """Return the node's parameters as Settings. Raises ConfigError."""
    return settings_of({name: node.get_parameter(name).value for name in Settings.model_fields})
