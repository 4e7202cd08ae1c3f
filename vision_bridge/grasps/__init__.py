"""Where a gripper can hold a measured thing."""
