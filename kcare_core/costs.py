"""What slow work costs, as measured by `kcare bench costs`. Lockstep charges these."""

from functools import cache
from importlib import resources

import yaml


def cost_s(work: str, amount: float = 1.0) -> float:
    """The CPU seconds that so many units of a kind of work take."""
    return amount * _table()[work]


@cache
def _table() -> dict[str, float]:
    text = (resources.files("kcare_core") / "data" / "costs.yaml").read_bytes()
    return dict(yaml.safe_load(text)["seconds"])
