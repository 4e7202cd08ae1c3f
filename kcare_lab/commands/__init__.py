"""The `kcare` commands that run simulations for their results."""
