"""The speed limit of the tool and of the rest of the arm."""

from kcare_core.config.robot import RobotConfig
from safety_monitor.checks.caps import Cap, cap
from safety_monitor.geometry.sweep import Sweep
from safety_monitor.situation import ASSISTING_SHARE

ANY_PART = 3.0
"""The speed limit of any part of the arm, such as an elbow, as a multiple of the tool's."""


def limit_tool_speed(sweep: Sweep, robot: RobotConfig, assisting: bool = False) -> list[Cap]:
    limit = robot.arm.max_tool_speed * (ASSISTING_SHARE if assisting else 1)
    return [
        cap(sweep.tool_speeds, limit, "the tool is at its speed limit"),
        cap(sweep.speeds, ANY_PART * limit, "the arm is at its speed limit"),
    ]
