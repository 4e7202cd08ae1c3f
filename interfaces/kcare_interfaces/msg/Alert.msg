# A call for help, in the words that were used.
uint32 id
builtin_interfaces/Time stamp
string text
