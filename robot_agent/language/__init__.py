"""Reading a request into goals, with no model."""
