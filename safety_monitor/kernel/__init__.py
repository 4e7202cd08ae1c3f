"""The checks and the state that need no knowledge of the world around the robot."""
