"""Grasping an object and handing it over, with the whole robot."""
