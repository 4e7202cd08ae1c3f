# What people have warned of. The three lists are of one length.
# Each hazard is "hot" or "poisonous".
string[] hazards
string[] names
# The time until which each warning holds.
float64[] until
