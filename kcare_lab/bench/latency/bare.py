"""The latency baselines in plain rclpy: a velocity relay and a stop service."""

from typing import Any

import rclpy
from geometry_msgs.msg import Twist, TwistStamped
from std_srvs.srv import Trigger

PREFIX = "bare/"


def main() -> None:
    rclpy.init(args=["--ros-args", "--disable-external-lib-logs"])
    node = rclpy.create_node("bare", enable_rosout=False, start_parameter_services=False)
    output = node.create_publisher(TwistStamped, f"{PREFIX}hardware/cmd_vel", 1)

    def relay(twist: Twist) -> None:
        stamped = TwistStamped(twist=twist)
        stamped.header.stamp = node.get_clock().now().to_msg()
        output.publish(stamped)

    def stop(_: Any, response: Any) -> Any:
        relay(Twist())
        response.success = True
        return response

    node.create_subscription(Twist, f"{PREFIX}cmd_vel_teleop", relay, 1)
    node.create_service(Trigger, f"{PREFIX}safety/stop", stop)
    rclpy.spin(node)
