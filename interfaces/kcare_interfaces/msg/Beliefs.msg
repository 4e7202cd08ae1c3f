Belief[] objects
# The drawers and cabinets that were last seen open.
string[] ajar
