# One call of a skill.
string name
string inputs
int32 priority
bool followed
