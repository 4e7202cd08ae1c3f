"""A policy's memory, to and from LeRobot's datasets."""

ACTION, POSE, WIDTH = "action", "observation.tool_pose", "observation.gripper_width"
"""The last two are kcare's own: a position with a rotation vector in the base frame, and metres."""
