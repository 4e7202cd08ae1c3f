"""`kcare bench policies`: tasks at a work surface, routed among policies and with each alone."""
