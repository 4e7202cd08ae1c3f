"""The one ROS adapter. Nothing else below the front door imports rclpy or a ROS message."""
