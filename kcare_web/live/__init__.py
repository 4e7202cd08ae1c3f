"""What the robot is doing now."""
