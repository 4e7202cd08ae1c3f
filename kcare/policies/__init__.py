"""Training, evolving, serving and exchanging policies."""
