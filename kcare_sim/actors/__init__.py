"""The actors in the scene besides the robot: people, disturbances and a spill."""
