# Empty for a thing that has none of the names that were looked for.
string name
# The centre of the thing's box, or of a person's chest, in the map frame.
geometry_msgs/Point position
float64 yaw
# False if the image's edge or the robot cuts it off.
bool whole
float64 score
# Best first.
Grasp[] grasps
# The same for as long as vision takes it for the same thing.
uint32 id
# The plain name of its colour, as the camera sees it.
string color
# The depth, width and height that were measured.
geometry_msgs/Point size
# box, cylinder or sphere, whichever is the nearest.
string shape
# Whether it is open at the top.
bool hollow
# False if it lies otherwise than the site describes it.
bool upright
# False if the name is in doubt.
bool sure
