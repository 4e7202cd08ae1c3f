"""Deciding success and harm from the simulator's true state."""
