"""The CPU time of slow work, as measured by `kcare bench costs`, which lockstep simulates."""

from functools import cache
from importlib import resources

import yaml


def cost_s(work: str, amount: float = 1.0) -> float:
    """Return the CPU seconds that `amount` units of a kind of work take."""
    return amount * _table()[work]


@cache
def _table() -> dict[str, float]:
    text = (resources.files("kcare_core") / "data" / "costs.yaml").read_bytes()
    return dict(yaml.safe_load(text)["seconds"])
