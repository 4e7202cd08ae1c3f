"""`kcare bench new-home`: fetches in homes that the robot knows only by being taught."""
