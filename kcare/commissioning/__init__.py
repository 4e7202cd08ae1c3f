"""Tools that commission a robot and teach it its home. They measure only by the drivers' topics."""
