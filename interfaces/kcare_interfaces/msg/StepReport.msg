string name
string inputs
# pending, running, succeeded, failed or cancelled
string state
# The phase of a running step, or the message of one that ended.
string detail
