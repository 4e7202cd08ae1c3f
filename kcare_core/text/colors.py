"""The plain names of colours."""

import colorsys
from bisect import bisect
from collections.abc import Sequence

_HUES = {
    "red": 15,
    "orange": 40,
    "yellow": 70,
    "green": 165,
    "blue": 255,
    "purple": 295,
    "pink": 345,
}
"""The upper end of each colour's hues, in degrees. The hues above the last are red again."""
COLORS = (*_HUES, "brown", "white", "grey", "black")


def color_name(rgb: Sequence[float]) -> str:
    """Return the plain name of a colour, given as red, green and blue from 0 to 1."""
    hue, saturation, value = colorsys.rgb_to_hsv(*rgb)
    if value < 0.15 or saturation < 0.2:
        return "black" if value < 0.25 else "white" if value > 0.7 else "grey"
    name = [*_HUES, "red"][bisect(list(_HUES.values()), 360 * hue)]
    return "brown" if name == "orange" and (value < 0.5 or saturation < 0.5) else name
