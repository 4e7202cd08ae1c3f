"""What stands in for the robot's drivers and sensors."""
