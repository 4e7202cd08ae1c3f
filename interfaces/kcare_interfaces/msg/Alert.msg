# A call for help, in the words that were used, or something else that a carer must hear of.
uint32 id
builtin_interfaces/Time stamp
string text
# help, self-harm, incident, notice or test.
string kind
# The people whom it has reached.
string[] told
