"""What rviz2 shows of the robot, and the goals that are set in it."""
