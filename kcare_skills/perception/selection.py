"""Choosing among several of a kind, by their colour and by where they are from the robot."""

import math
from collections.abc import Callable, Iterable, Mapping

from kcare_core.comms.percepts import Detection
from kcare_core.declaration import Parameter
from kcare_core.geometry import Pose2D
from kcare_core.text.colors import COLORS

_RANKS: dict[str, Callable[[float, float], float]] = {
    "left": lambda x, y: -math.atan2(y, x),
    "right": lambda x, y: math.atan2(y, x),
    "nearest": math.hypot,
    "farthest": lambda x, y: -math.hypot(x, y),
}
_WHICH = Parameter(
    name="which",
    words=tuple(_RANKS),
    description="Of several that look alike, as the robot sees them. Without it: the best seen.",
    required=False,
)
_COLOR = Parameter(
    name="color", words=COLORS, description="Only one that is seen to have it.", required=False
)
CHOOSING = _WHICH, _COLOR


def choose(found: Iterable[Detection], inputs: Mapping[str, str], base: Pose2D) -> Detection | None:
    """Return the detection that fits the `which` and `color` inputs, if any.

    `found` is ordered best first. An object that is seen whole wins over a partial one, which may
    be a part of it.
    """
    which = inputs.get("which")

    def rank(one: Detection) -> tuple[bool, bool, float]:
        x, y, _ = base.inverse().compose(Pose2D(*one.position[:2]))
        return not one.sure, not one.whole, _RANKS[which](x, y) if which else 0.0

    return min(
        (one for one in found if inputs.get("color", one.color) == one.color),
        key=rank,
        default=None,
    )
