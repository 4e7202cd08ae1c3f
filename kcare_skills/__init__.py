"""The robot's skills, with the navigation, arm motion and grasp policies that they use."""
