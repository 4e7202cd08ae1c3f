"""One file for each format of the job store."""
