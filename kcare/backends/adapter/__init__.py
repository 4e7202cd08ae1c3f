"""The adapter, which derives the signals that a robot's drivers lack from those that they have."""
