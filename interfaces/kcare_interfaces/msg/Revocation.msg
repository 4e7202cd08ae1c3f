# A lease that the monitor ended, and why.
builtin_interfaces/Time stamp
string resource
uint64 token
string code
string reason
