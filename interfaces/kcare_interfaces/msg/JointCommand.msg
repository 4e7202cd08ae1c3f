# A short segment for all the joints of one leased resource. It ends at rest.
uint64 token
trajectory_msgs/JointTrajectory segment
