"""A program that makes one call of Nav2's simple commander.

Run it as `python -m kcare.backends.nav2.commander NAMESPACE VERB`. `BasicNavigator` waits
without a deadline, so each call has a process that can be ended.
"""

import os
import sys

import rclpy
from nav2_simple_commander.robot_navigator import BasicNavigator

from kcare_core.processes import die_with

NO_LOCALIZER = "robot_localization"
"""The one localizer name for which the commander neither waits nor publishes an initial pose."""


def main(namespace: str, verb: str) -> None:
    """Clear the costmaps if `verb` is "clear", or else wait until Nav2 is active."""
    die_with(os.getppid())
    rclpy.init(args=[])
    navigator = BasicNavigator("kcare_commander", namespace)
    if verb == "clear":
        navigator.clearAllCostmaps()
    else:
        navigator.waitUntilNav2Active(localizer=NO_LOCALIZER)
    rclpy.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
