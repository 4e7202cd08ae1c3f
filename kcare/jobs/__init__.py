"""The robot as a target of the job queue, and the `jobs` node."""
