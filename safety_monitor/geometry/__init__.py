"""The shapes of the robot and the site, and the space that a motion sweeps."""
