builtin_interfaces/Time stamp
string site
string robot
uint32 seed
bool simulated
Heartbeat[] nodes
bool use_sim_time
