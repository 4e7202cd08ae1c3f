# The things that someone has said are hot.
string[] names
# For each, the time until which it counts as hot.
float64[] until
