"""Fallbacks for a command that cannot pass as it is: slowing down, backing off and looking."""
