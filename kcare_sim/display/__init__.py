"""Showing the simulation to people: a video, or the MuJoCo viewer."""
