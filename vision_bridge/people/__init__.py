"""Finding people by sight, in any posture and any clothes."""
