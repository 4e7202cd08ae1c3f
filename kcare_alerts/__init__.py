"""Calls for help, and their delivery to people."""
