builtin_interfaces/Time stamp
bool stopped
# estop for a stop that only safety/reset clears, and node_lost for the manager's hold.
string code
string reason
# Why the manager holds the robot, if it does.
string hold
# Sensors that are blind, and a pose that is lost.
string[] warnings
Authority[] authorities
# The most recent ones, oldest first.
Revocation[] revocations
builtin_interfaces/Time started # when this monitor was configured; earlier leases are void
# Why the pose cannot be trusted, if it cannot.
string lost
# normal, cautious, shadow or tour.
string mode
# The box that bounds the load, if there is one: three rows of its transform to the tool, and its sides.
float64[] load_pose
float64[] load_size
# What people have confirmed as furniture, and still stands there: six numbers each, as in ConfirmFurniture.
float64[] furniture
