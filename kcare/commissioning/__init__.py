"""From first power-on to a robot that knows its home. Every tool reads only the drivers' topics."""
