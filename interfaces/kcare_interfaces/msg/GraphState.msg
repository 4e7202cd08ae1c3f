builtin_interfaces/Time stamp
string site
string robot
uint32 seed
bool simulated
Heartbeat[] nodes
bool use_sim_time
# Those of web, jobs and voice that have been heard from. The robot does not wait for them.
Heartbeat[] fronts
