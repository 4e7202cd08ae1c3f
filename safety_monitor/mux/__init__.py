"""Every decision on what reaches the drivers. Time is an argument, and nothing here waits."""
