"""How far real furniture may be from where the site puts it. Lengths are in metres.

Each margin adds to the one before it what its user cannot measure, so they change together.
"""

FURNITURE_ERROR_M = 0.023
"""How far a piece may stand from its pose. The safety monitor assumes this."""
SEEN_FURNITURE_ERROR_M = 0.03
"""FURNITURE_ERROR_M plus the depth error. Vision counts points this near a piece as the piece."""
FURNITURE_MARGIN_M = 0.035
"""SEEN_FURNITURE_ERROR_M plus the robot's pose error. The skills plan this far from a piece."""
