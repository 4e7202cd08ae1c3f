"""Training and evolving policies in the simulator."""
