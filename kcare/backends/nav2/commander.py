"""A program that makes one call of Nav2's simple commander.

Run it as `python -m kcare.backends.nav2.commander NAMESPACE VERB ...`. `BasicNavigator` waits
without a deadline, so each call has a process that can be ended.
"""

import os
import sys

import rclpy
from geometry_msgs.msg import PoseStamped, Quaternion
from nav2_simple_commander.robot_navigator import BasicNavigator
from tf_transformations import quaternion_from_euler

from kcare_core.processes import die_with

NO_LOCALIZER = "robot_localization"
"""The one localizer name for which the commander neither waits nor publishes an initial pose."""


def main(namespace: str, verb: str, *start: str) -> None:
    """Clear the costmaps if `verb` is "clear", or else wait until Nav2 is active.

    `start` is AMCL's initial pose: the map's frame, x, y and yaw.
    """
    die_with(os.getppid())
    rclpy.init(args=[])
    navigator = BasicNavigator("kcare_commander", namespace)
    if verb == "clear":
        navigator.clearAllCostmaps()
    elif not start:
        navigator.waitUntilNav2Active(localizer=NO_LOCALIZER)
    else:
        pose, (x, y, yaw) = PoseStamped(), map(float, start[1:])
        pose.header.frame_id, pose.pose.position.x, pose.pose.position.y = start[0], x, y
        turn = zip("xyzw", map(float, quaternion_from_euler(0, 0, yaw)), strict=True)
        pose.pose.orientation = Quaternion(**dict(turn))
        navigator.initial_pose = pose
        # An AMCL that has a pose already, as after a restart of kcare, keeps it.
        navigator.waitUntilNav2Active("amcl", NO_LOCALIZER)
        for _ in range(10):
            rclpy.spin_once(navigator, timeout_sec=0.1)
        navigator.waitUntilNav2Active()
    rclpy.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
