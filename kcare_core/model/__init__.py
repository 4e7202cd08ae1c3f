"""The robot's shape and kinematics, from its URDF."""
