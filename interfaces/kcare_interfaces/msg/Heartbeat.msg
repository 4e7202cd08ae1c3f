# Sent from a node's event loop, so a frozen node sends none.
string node
# A lifecycle state, or "failed". The manager adds "starting" and "lost".
string state
string detail
uint32 pid
# When the process started, in seconds after boot. With the pid, it names one process.
float64 born
