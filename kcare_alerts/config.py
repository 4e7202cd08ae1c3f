"""`alerts.yaml` under KCARE_HOME: whom the robot tells, and in what order."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from kcare_core import storage
from kcare_core.config.files import Strict, Words, read_model
from kcare_core.config.site import Name

MAX_PEOPLE, MAX_ADDRESSES = 20, 8
Addresses = Annotated[Words, Field(min_length=1, max_length=MAX_ADDRESSES)]


class AlertsConfig(Strict):
    """In an address or a URL, `${NAME}` stands for that variable of the environment."""

    version: Literal[1]
    people: dict[Name, Addresses] = Field(default_factory=dict, max_length=MAX_PEOPLE)
    """In the order in which they are told. An address is an Apprise URL or `telegram:123`."""
    escalate_minutes: float = Field(default=2.0, ge=0.01, le=60)
    """How long each has to answer before the next is told."""
    repeat_minutes: float = Field(default=5.0, ge=0.01, le=60)
    inbox: str = ""
    """An `imaps://USER:PASSWORD@HOST` at which replies to the robot's mail arrive."""
    watcher: str = ""
    """A URL that is fetched each minute, for as long as every node works."""


def config_file() -> Path:
    return storage.folder() / "alerts.yaml"


def load_config() -> AlertsConfig:
    """Raises ConfigError."""
    return (
        read_model(config_file(), AlertsConfig)
        if config_file().exists()
        else AlertsConfig(version=1)
    )
