"""`kcare bench web`: what viewers cost the dashboard's server, and the stop."""
