"""Simulators that stand in for the hardware, and the judge."""
