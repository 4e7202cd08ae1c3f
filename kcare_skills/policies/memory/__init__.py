"""What each policy has done, and how to find it again."""
