# A thing that a person said is, or is not, what they call by this name.
string name
bool matches
# The model whose embedding this is.
string model
float64[] embedding
