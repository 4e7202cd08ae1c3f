"""What a robot's drivers lack, made from what they have."""
