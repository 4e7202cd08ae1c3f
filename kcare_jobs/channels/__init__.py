"""Chat channels, which send notices and receive requests and answers."""
