"""The motion planner, as one policy among others. The harness runs its skill, and never `infer`."""

from pathlib import Path

from kcare_skills.policies.port import Policy


class PlannerPolicy(Policy):
    """The placeholder that gives the motion planner a card, so that it can be routed to."""

    card_file = Path(__file__).with_suffix(".yaml")
