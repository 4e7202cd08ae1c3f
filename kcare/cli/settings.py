"""The settings that a command line gives, by its options and by its --config file."""

from argparse import Namespace
from typing import Any

from kcare_core.config.parameters import read_parameters, settings_of
from kcare_core.config.setup import Settings, Setup

SCENE = ("site", "robot", "seed")
"""The settings that a running robot must agree with. It accepts options for no others."""


def given_settings(arguments: Namespace) -> dict[str, Any]:
    """Return the fields of `Settings` that the options set."""
    values = {name: getattr(arguments, name, None) for name in Settings.model_fields}
    return {name: value for name, value in values.items() if value is not None}


def setup_of(arguments: Namespace) -> Setup:
    """Return the Setup from the --config file, overridden by the options. Raises ConfigError."""
    filed = read_parameters(arguments.config.expanduser(), others=False) if arguments.config else {}
    return Setup(settings_of(filed | given_settings(arguments)))
