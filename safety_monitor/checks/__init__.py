"""The checks that a command must pass. Each is a pure function that refuses, slows or allows it."""
