"""The only node that commands the drivers."""
