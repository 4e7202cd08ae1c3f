"""The vision bridge: object detection, 3-D measurement, grasp sampling and tracking."""
