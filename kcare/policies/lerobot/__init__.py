"""Converting a policy's memory to and from LeRobot datasets."""

ACTION, POSE, WIDTH = "action", "observation.tool_pose", "observation.gripper_width"
"""The names of dataset features. POSE and WIDTH are kcare's own.

POSE is a position and a rotation vector in the base frame, and WIDTH is in metres.
"""
