"""The geometry and the rules that follow from a site file and its map."""
