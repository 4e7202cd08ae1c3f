"""The description of the graph, and the two ways to run it: on ROS and in lockstep."""
