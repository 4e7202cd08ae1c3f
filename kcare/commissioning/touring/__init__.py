"""Mapping a home, and finding its furniture on a tour."""
