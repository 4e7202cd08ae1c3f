"""Calls for help under faults, and doses under stops, kills and wrong clocks."""
