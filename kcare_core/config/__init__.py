"""Config models, and the reading of the files that users write."""
