# box, cylinder or sphere.
string shape
# Depth, width and height.
float64[] size
# The 4 by 4 transform from its centre, row by row.
float64[] pose
