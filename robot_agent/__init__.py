"""The agent: language understanding, planning and the perceive, plan, act, verify loop."""
