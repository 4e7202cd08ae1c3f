"""The Gazebo backend, which replaces MuJoCo's physics and the ray-cast sensors."""
