"""The simulated world's true contents: the world file, and the meshes of its things."""
