"""Tasks at a work surface, for many policies and for each alone."""
