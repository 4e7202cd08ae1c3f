"""Requests with a fault injected, of which the robot is never told."""
