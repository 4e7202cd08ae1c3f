"""Grasp planning on measured objects."""
