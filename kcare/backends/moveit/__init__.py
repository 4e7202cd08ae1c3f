"""MoveIt as the back end that finds the arm's paths. It plans, and never executes."""
