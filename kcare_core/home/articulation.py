"""The geometry of drawers and cabinets. A `share` runs from 0, shut, to 1, fully open."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kcare_core.config.site import CLOSABLE, Place, Site
from kcare_core.geometry import Array, Box, Pose2D

BOARD_M = 0.02
DRAWER_M, CABINET_M = 0.12, 0.55
"""The default depth below its top at which the things in a drawer or a cabinet stand."""
TRAVEL_SHARE, SWING_RAD = 0.7, math.radians(85)
HANDLE_FROM_EDGE_M = 0.06
TRACK_POINTS = 64


@dataclass(frozen=True)
class Articulation:
    """A drawer or a cabinet: its fixed case, and the part that slides or swings."""

    case: Box
    floor: float
    """The height at which things stand in it."""
    handle: Pose2D
    """The handle's pose when shut, in the frame of the case."""
    height: float
    """The handle's height."""
    travel: float
    """How far it opens: metres for a drawer, and radians anticlockwise for a door."""
    hinge: Pose2D | None
    """A door's hinge in the frame of the case, or None for a drawer."""

    def moved(self, share: float) -> Pose2D:
        """Return the pose that the case's frame would have if it moved with the moving part."""
        if not self.hinge:
            return self.case.pose.compose(Pose2D(share * self.travel))
        turned = self.hinge.compose(Pose2D(yaw=share * self.travel))
        return self.case.pose.compose(turned).compose(self.hinge.inverse())

    def handle_at(self, share: float) -> Pose2D:
        """Return the handle's pose at this opening. Its x points out of the front."""
        return self.moved(share).compose(self.handle)

    def panel(self, share: float) -> Box:
        """Return the box of the door, or of the drawer's face, at this opening."""
        case = self.case
        pose = self.moved(share).compose(Pose2D((case.depth - BOARD_M) / 2))
        return Box(pose, BOARD_M, case.width, self.floor, case.top - BOARD_M)

    def outside(self, share: float) -> Box:
        """Return the box around all that sticks out of the case at this opening."""
        panel, drawn = self.panel(share), 0.0 if self.hinge else share * self.travel
        out = self.handle.x - self.case.depth / 2
        pose = panel.pose.compose(Pose2D((out - drawn) / 2))
        return replace(panel, pose=pose, depth=BOARD_M + out + drawn, bottom=self.floor - BOARD_M)

    @cached_property
    def track(self) -> Array:
        """The (n, 3) points along the handle's path, from shut to open."""
        handles = map(self.handle_at, np.linspace(0, 1, TRACK_POINTS))
        return np.array([(x, y, self.height) for x, y, _ in handles])

    @property
    def length(self) -> float:
        """The length of the handle's path."""
        return math.dist(*self.track[:2]) * (TRACK_POINTS - 1)

    @property
    def shelf(self) -> Box:
        """The board that things stand on and can be taken from when it is fully open."""
        case, bottom = self.case, self.floor - BOARD_M
        if self.hinge:
            return Box(case.pose, case.depth, case.width - 2 * BOARD_M, bottom, self.floor)
        depth = self.travel - BOARD_M
        pose = case.pose.compose(Pose2D((case.depth + depth) / 2))
        return Box(pose, depth, case.width - 4 * BOARD_M, bottom, self.floor)

    @property
    def room(self) -> Box:
        """The box around the case and the space in front of it that the moving part sweeps."""
        case = self.case
        reach = (case.width if self.hinge else self.travel) + self.handle.x - case.depth / 2
        pose = case.pose.compose(Pose2D(reach / 2))
        return Box(pose, case.depth + reach, case.width, self.floor - BOARD_M, case.top)

    def shell(self) -> list[Box]:
        """Return the solid parts that never move. A drawer's case is one block."""
        case = self.case
        if not self.hinge:
            return [case]
        return [
            replace(case, top=self.floor),
            replace(case, bottom=case.top - BOARD_M),
            *_sides(case, ahead=-1),
        ]

    def sides(self) -> list[Box]:
        """Return the right and the left wall of the case."""
        return _sides(self.case, ahead=-1)[1:]

    def opened(self) -> list[Box]:
        """Return the solid parts that move, as they are when it is fully open."""
        if self.hinge:
            return [self.outside(1)]
        tub = replace(self.shelf.grown(BOARD_M), top=self.case.top - BOARD_M)
        return [self.shelf, *_sides(tub, ahead=1)]


def articulations(site: Site) -> dict[str, Articulation]:
    """Return the Articulation of each drawer and cabinet, by name."""
    closable = {name: p for name, p in site.places.items() if p.kind in CLOSABLE}
    return {name: articulation_of(place, site.box(name)) for name, place in closable.items()}


def articulation_of(place: Place, case: Box) -> Articulation:
    """Return the Articulation of a drawer or a cabinet whose case is this box."""
    door, side = place.kind == "cabinet", 1 if place.hinge == "right" else -1
    inside = place.inside or (CABINET_M if door else DRAWER_M)
    floor = max(case.top - inside, case.bottom + BOARD_M)
    across, height = place.handle.across, place.handle.height
    if across is None:
        across = door * side * (HANDLE_FROM_EDGE_M - case.width / 2)
    return Articulation(
        case,
        floor,
        Pose2D(case.depth / 2 + place.handle.out, across),
        height or (floor + case.top - BOARD_M) / 2,
        side * SWING_RAD if door else place.travel or TRAVEL_SHARE * case.depth,
        Pose2D(case.depth / 2, side * case.width / 2) if door else None,
    )


def shelf(site: Site, place: str) -> Box:
    """Return the box that things stand on at a place. For a bin, it is the bin itself."""
    box, entry = site.box(place), site.places[place]
    return articulation_of(entry, box).shelf if entry.kind in CLOSABLE else box


def _sides(box: Box, ahead: int) -> list[Box]:
    """Return a box's front wall (or its back, unless `ahead` is positive), right and left."""
    back, right, front, left = box.sides(BOARD_M)
    return [front if ahead > 0 else back, right, left]
