"""Simulated drivers and sensors, which stand in for the robot's own."""
