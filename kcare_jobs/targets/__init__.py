"""What carries a job out: a kcare robot, or a remote simulator."""
