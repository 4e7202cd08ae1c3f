"""The memory of each policy's past grasps, and their retrieval."""
