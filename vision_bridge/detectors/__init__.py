"""The detector port, and the detectors behind it."""
