"""Language, planning and the perceive, plan, act, verify loop."""
