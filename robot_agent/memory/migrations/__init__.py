"""The migrations of the agent's database, one for each version of its format."""
