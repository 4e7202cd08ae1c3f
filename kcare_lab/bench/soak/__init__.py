"""`kcare bench soak` and `endurance`: whether the robot can be left running."""
