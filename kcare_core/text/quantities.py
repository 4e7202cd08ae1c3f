"""Numbers with units, as people type them."""

import math
import re
import unicodedata
from typing import Literal

from pydantic import BaseModel, ConfigDict

_FACTORS = {
    "m": {"m": 1.0, "cm": 0.01, "mm": 0.001},
    "deg": {"deg": 1.0, "degree": 1.0, "degrees": 1.0, "°": 1.0, "rad": math.degrees(1)},
    "px": {"px": 1.0},
}
_QUANTITY = re.compile(r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?)\s*([a-z°]*)")


class Numbers(BaseModel):
    """Numbers between commas. One with no unit of its own is in `unit`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    unit: Literal["m", "deg", "px"]
    least: float
    most: float
    count: int | None = 1
    """How many numbers are expected, or None if that depends on the robot."""

    def __str__(self) -> str:
        many = {1: "a number", None: "numbers"}.get(self.count, f"{self.count} numbers")
        return f"{many} from {self.least:g} to {self.most:g} {self.unit}"

    def read(self, text: str) -> list[float] | None:
        """Return the numbers in `text`, in `unit`, or None if any is malformed or out of range.

        The result is also None if there are not `count` of them.
        """
        text = unicodedata.normalize("NFKC", text).lower().replace("\N{MINUS SIGN}", "-")
        values, factors = [], _FACTORS[self.unit]
        for part in text.split(","):
            match = _QUANTITY.fullmatch(part.strip())
            if not (match and (unit := match[2] or self.unit) in factors):
                return None
            values.append(round(float(match[1]) * factors[unit], 9))
        in_range = all(self.least <= value <= self.most for value in values)
        return values if in_range and self.count in (None, len(values)) else None
