"""The dashboard's live parts: events, camera pictures and teleoperation."""
