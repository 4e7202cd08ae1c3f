"""Where a person is served: in a chair or sitting up in bed, and from which side."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from kcare_core.config.finds import BEDDING_M
from kcare_core.config.site import Site
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.hazards import is_seat, seat_style

CUSHION_M = 0.42
"""The height of a chair's seat, for which all positions in a seat's frame are given."""
CHEST = (-0.03, 0.0, 0.9)
BODY_MARGIN_M, KNEES_M = 0.05, 0.34
OVER_KNEES = ((0.5, 0.0, 0.84), (0.56, 0.0, 0.92), (0.45, 0.0, 0.78))
"""Where the underside of a load is held out to someone in a chair, best first."""
AT_LEFT = ((0.48, 0.2, 0.86), (0.45, 0.25, 0.92), (0.5, 0.25, 1.0))
"""The same for someone's left side."""


@dataclass(frozen=True)
class Seated:
    """A person who sits, with their hips over `seat`."""

    seat: Pose2D
    mattress_m: float = 0.0
    """The height of the bed that they are in, or 0 if they are in a chair."""
    side: str = ""
    """The side on which they like to be served, `left` or `right`, if they have one."""

    @property
    def raised_m(self) -> float:
        """How much higher they sit than in a chair."""
        return self.mattress_m and self.mattress_m - CUSHION_M

    def to_map(self, points: ArrayLike) -> Array:
        """Return points (..., 3) of the seat's frame in the map."""
        return apply(self.seat.matrix(), np.add(points, (0, 0, self.raised_m)))

    def from_map(self, points: Array) -> Array:
        return apply(self.seat.inverse().matrix(), points) - (0, 0, self.raised_m)

    def offers(self) -> Array:
        """Return where in the map a load is held out, best first. A bed is served from its side."""
        sides = {"left": np.array(AT_LEFT), "right": np.multiply(AT_LEFT, (1, -1, 1))}
        liked = [sides.pop(self.side)] if self.side else []
        others = sides.values() if self.mattress_m else [np.array(OVER_KNEES)]
        return self.to_map(np.vstack([*liked, *others]))

    def head_room(self) -> Box:
        """Return the space around the head. The monitor keeps the arm out, so paths avoid it."""
        return Box(self.seat, 0.6, 0.8, 1.0 + self.raised_m, 1.55 + self.raised_m)

    def boxes(self) -> tuple[Box, Box]:
        """Return two boxes: the trunk with the head, and the legs with the hands on them."""
        trunk = Box(self.seat.compose(Pose2D(-0.08)), 0.44, 0.56, 0.0, 1.33 + self.raised_m)
        legs = Box(self.seat.compose(Pose2D(0.3)), 0.62, 0.56, 0.0, 0.65 + self.raised_m)
        return trunk.grown(BODY_MARGIN_M, BODY_MARGIN_M), legs.grown(0, BODY_MARGIN_M)

    def over_feet(self) -> list[Box]:
        """Return what an arm that reaches for the floor beside the feet must keep out of."""
        trunk, legs = self.boxes()
        lap = Box(self.seat.compose(Pose2D(0.19)), 0.38, legs.width, 0.0, legs.top)
        return [trunk, lap, replace(legs, width=KNEES_M), self.head_room()]


def seat_under(site: Site, person: str) -> str:
    """Return the bed, the armchair or the wheelchair that a person's pose is on, or ""."""
    seats = (name for name in site.standing if is_seat(site, name))
    return next((n for n in seats if site.box(n).footprint_distance(site.seat(person)[:2]) < 0), "")


def mattress_of(site: Site, name: str) -> float:
    """Return the height of a bed's mattress, or 0 if there is no bed of that name."""
    piece = site.places.get(name) or site.furniture.get(name)
    if not (piece and "bed" in (piece.style, seat_style(name))):
        return 0.0
    return site.box(name).top - BEDDING_M * bool(name in site.furniture and piece.find)


def seated(site: Site, person: str) -> Seated:
    """Return how a person sits, by the site."""
    mattress_m = mattress_of(site, seat_under(site, person))
    return Seated(site.seat(person), mattress_m, site.people[person].side or "")
