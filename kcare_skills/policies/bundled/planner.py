"""The motion planner, as one policy among others. The harness runs its skill, and never `infer`."""

from pathlib import Path

from kcare_skills.policies.port import Policy


class PlannerPolicy(Policy):
    card_file = Path(__file__).with_suffix(".yaml")
