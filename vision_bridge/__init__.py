"""Detection, 3-D lifting and tracking."""
