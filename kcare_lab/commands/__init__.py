"""The `kcare` commands that run benchmarks and train policies."""
