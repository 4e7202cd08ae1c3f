"""What a skill finds out by moving the robot and looking."""
