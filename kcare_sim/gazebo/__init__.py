"""Gazebo in place of MuJoCo's physics and of the ray-cast sensors."""
