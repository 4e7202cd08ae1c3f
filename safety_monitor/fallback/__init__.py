"""What the monitor does when a command will not do: slow down, stop, back off, look."""
