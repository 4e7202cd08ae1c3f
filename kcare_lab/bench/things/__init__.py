"""`kcare bench things`: fetching, by name, real-shaped things that the site does not list."""
