# Where the tool centre would hold an object, in the map frame.
geometry_msgs/Point position
# How far below the horizontal the tool points.
float64 pitch
# The heading of the approach. The fingers close level, at right angles to it.
float64 yaw
bool any_yaw
float64 width
# How far apart the fingers are on their way in.
float64 opening
