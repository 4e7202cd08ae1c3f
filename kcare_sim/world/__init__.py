"""What is really there: the world file, and the meshes of its things."""
