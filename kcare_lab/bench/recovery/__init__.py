"""`kcare bench recovery`: requests with an injected fault, of which the robot is never told."""
