"""`kcare bench house`: a tour of each of several furnished homes, and then fetches by name."""
