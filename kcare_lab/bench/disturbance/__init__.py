"""`kcare bench disturbance`: a grasp while the world changes."""
