"""Unlike policies for one skill: their cards, the router and the Memory Bridge."""
