"""Arm motion: inverse kinematics, paths, their timing, and sending them to the monitor."""
