# A fault that a node has seen, for the trace of the running request.
builtin_interfaces/Time stamp
string node
string fault
string text
