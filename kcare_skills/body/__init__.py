"""The robot as skills use it: one part a file, and `Body`, which holds them all."""
