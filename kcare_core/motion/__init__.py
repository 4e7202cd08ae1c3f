"""Joint trajectories, as the skills send them and the monitor reads them."""
