"""What a command must pass. Each check is a pure function: it refuses, slows or lets pass."""
