"""Nav2 as the back end that drives the base."""
