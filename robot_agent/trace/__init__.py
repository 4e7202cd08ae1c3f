"""The causal trace of a run: writing it, naming its faults, and reading it back."""
