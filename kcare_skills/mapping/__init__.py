"""Mapping a home with the lidar, and finding the robot on that map."""
