"""Choosing among different grasp policies: their cards, the router and the Memory Bridge."""
