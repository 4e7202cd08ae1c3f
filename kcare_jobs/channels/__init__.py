"""Chat channels, which carry notices out and requests and answers in."""
