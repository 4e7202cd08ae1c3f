string name
# The centre of the object's shape, or of a person's chest, in the map frame.
geometry_msgs/Point position
float64 yaw
bool upright
float64 score
# Best first.
Grasp[] grasps
# The same for as long as vision takes it for the same one of its kind.
uint32 id
# The plain name of its colour, as the camera sees it.
string color
