"""Carrying out one request."""
