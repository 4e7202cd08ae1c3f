"""The detector interface and its implementations."""
