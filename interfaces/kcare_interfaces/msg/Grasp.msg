# Where the tool centre would hold an object, in the map frame.
geometry_msgs/Point position
# How far below the horizontal the tool points.
float64 pitch
# The heading of the approach.
float64 yaw
bool any_yaw
float64 width
# How far apart the fingers are on their way in.
float64 opening
# The turn of the tool about its approach. At 0, the fingers close level.
float64 roll
