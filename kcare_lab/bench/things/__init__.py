"""The `things` benchmark: fetching unlisted, real-shaped things by their names."""
