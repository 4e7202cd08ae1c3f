# The running request, whoever asked for it, or else the last one.
builtin_interfaces/Time stamp
string run_id
string instruction
# idle before the first request, and then running, paused or ended.
string state
# The result, once it has ended.
string code
string message
Atom[] goals
StepReport[] steps
string[] options
