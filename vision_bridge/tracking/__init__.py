"""Which thing is which, from look to look and from frame to frame."""
