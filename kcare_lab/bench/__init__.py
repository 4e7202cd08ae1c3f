"""Benchmarks. Each suite is a file; the runner spreads its episodes over the cores."""
