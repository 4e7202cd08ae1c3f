# The simulator's true state, for drawing it. No node of the robot reads this.
builtin_interfaces/Time stamp
string site
string robot
string world
uint32 seed
float64[] positions
