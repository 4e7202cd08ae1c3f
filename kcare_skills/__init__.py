"""Skills, navigation and arm motion."""
