"""One file for each format of the memory."""
