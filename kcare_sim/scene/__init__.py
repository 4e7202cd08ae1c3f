"""Building the MuJoCo model of a robot in a site."""
