"""Checks of the space that a joint segment sweeps, and of the forces that it meets."""
