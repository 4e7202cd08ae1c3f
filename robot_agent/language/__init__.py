"""Rule-based parsing of requests into goals, and detection of calls for help."""
