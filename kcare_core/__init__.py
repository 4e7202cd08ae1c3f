"""What every node shares: config, kinematics, tasks, ports and the ROS adapter."""
