"""What is wrong with a site, found from its files alone."""
