"""The robot as skills use it: a module for each part, and `Body`, which holds them all."""
