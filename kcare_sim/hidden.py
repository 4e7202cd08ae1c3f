"""The file that `sim_truth` names: what the simulator has, and the robot must find out."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from kcare_core.config.files import Positive, Strict, locate, read_model
from kcare_core.config.setup import Setup
from kcare_core.geometry import Pose2D


class Board(Strict):
    """The calibration board, upright. Its front faces along the yaw."""

    pose: Pose2D
    height: Positive
    """Of its middle."""
    square_mm: Positive


class Hidden(Strict):
    version: Literal[1] = 1
    site: str = ""
    """The home as it is. Its furniture stands exactly at its poses."""
    robot: str = ""
    """The robot as it is built. Both are bundled names, or relative to this file."""
    start: Pose2D | None = None
    odometry_error: float = Field(default=0.0, ge=-0.1, le=0.1)
    """The share by which distances and turns are off, and the radians that it veers a metre."""
    delay_s: float = Field(default=0.0, ge=0, le=1)
    """Before the base heeds a command."""
    charge: float = Field(default=0.9, ge=0, le=1)
    board: Board | None = None


def unveiled(setup: Setup) -> tuple[Setup, Hidden]:
    """The setup to simulate. Raises ConfigError."""
    settings = setup.settings
    if not settings.sim_truth and settings.mode != "cautious":
        return setup, Hidden()
    file = Path(settings.sim_truth).expanduser()
    hidden, changes = (
        read_model(file, Hidden) if settings.sim_truth else Hidden(),
        {"mode": "normal"},
    )
    for key, name in (("site", hidden.site), ("robot", hidden.robot)):
        if name:
            beside = file.parent / name
            changes[key] = str(locate(str(beside) if beside.is_file() else name, f"{key}s"))
    return Setup(settings.model_copy(update=changes)), hidden
