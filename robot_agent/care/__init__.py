"""What the agent does for someone who has called for help."""
