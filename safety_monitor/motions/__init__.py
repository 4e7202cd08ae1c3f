"""The motions that the monitor commands itself. They pass the mux as any others do."""
