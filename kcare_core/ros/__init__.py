"""The ROS adapter. Apart from it, only `kcare` and `kcare_lab` import rclpy."""
