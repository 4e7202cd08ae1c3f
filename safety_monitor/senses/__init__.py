"""What the monitor makes of the sensors and the site file. It hears no other node's beliefs."""
