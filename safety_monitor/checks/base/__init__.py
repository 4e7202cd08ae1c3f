"""Checks of the base. Each gives bounds on its twist for the next few ticks."""
