"""The worker, which takes jobs from the store for one target."""
