# What one frame showed of the things that were looked for in it.
builtin_interfaces/Time stamp
string camera
# The pose estimate that placed all this in the map.
geometry_msgs/Pose base
string[] names
Detection[] detections
