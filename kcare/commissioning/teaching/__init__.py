"""Teaching a home: the robot measures what it is shown, and writes it into the site file."""
