"""Benchmarks and training. A real robot never loads this package."""
