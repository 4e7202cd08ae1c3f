"""What acts in the scene besides the robot."""
