"""The safety monitor: the only node that commands the drivers."""
