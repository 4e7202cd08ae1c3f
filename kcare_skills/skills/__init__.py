"""The built-in skills."""
