"""Checks that find a site's problems from its files alone."""
