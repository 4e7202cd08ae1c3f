"""What the robot has measured: its own state, camera frames, objects and safety."""
