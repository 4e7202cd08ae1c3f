"""Ordinary requests and the robot's own skills, beside a resident who does not help."""
