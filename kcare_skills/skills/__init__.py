"""The built-in skills, one a file."""
