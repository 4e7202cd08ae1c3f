"""The `alerts.yaml` file under KCARE_HOME, which says whom the robot alerts and in what order."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from kcare_core import storage
from kcare_core.config.files import Strict, Words, read_model
from kcare_core.config.site import Name

MAX_PEOPLE, MAX_ADDRESSES = 20, 8
Addresses = Annotated[Words, Field(min_length=1, max_length=MAX_ADDRESSES)]


class AlertsConfig(Strict):
    """The contents of `alerts.yaml`.

    In an address or a URL, `${NAME}` stands for that environment variable.
    """

    version: Literal[1]
    people: dict[Name, Addresses] = Field(default_factory=dict, max_length=MAX_PEOPLE)
    """Each person's addresses, in the order in which the people are alerted.

    An address is an Apprise URL or `telegram:123`.
    """
    escalate_minutes: float = Field(default=2.0, ge=0.01, le=60)
    """How long each person has to answer before the next one is alerted."""
    repeat_minutes: float = Field(default=5.0, ge=0.01, le=60)
    inbox: str = ""
    """The `imaps://USER:PASSWORD@HOST` mailbox at which replies to the robot's mail arrive."""
    watcher: str = ""
    """A URL that is fetched each minute, for as long as every node works."""


def config_file() -> Path:
    return storage.folder() / "alerts.yaml"


def load_config() -> AlertsConfig:
    """Return the contents of `alerts.yaml`, or the defaults if there is no such file.

    Raises ConfigError if the file is invalid.
    """
    return (
        read_model(config_file(), AlertsConfig)
        if config_file().exists()
        else AlertsConfig(version=1)
    )
