"""Tracking the identity and the pose of objects, from look to look and from frame to frame."""
