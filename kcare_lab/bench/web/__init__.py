"""`kcare bench web`: how viewers affect the dashboard server's load and the stop's latency."""
