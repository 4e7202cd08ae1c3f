"""The shapes that follow from a site and its map."""
