"""Checking and serving policies, and exchanging their memory as LeRobot datasets."""
