"""Targets, which carry jobs out: a kcare robot or a remote simulator."""
