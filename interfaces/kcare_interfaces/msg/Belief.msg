string name
# A place, a person or "gripper". It is empty if the robot does not know.
string place
builtin_interfaces/Time stamp
string source
