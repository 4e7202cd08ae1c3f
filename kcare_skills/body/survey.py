"""The survey of one place: the objects, clutter and free spots that the cameras saw there."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import ConvexHull

from kcare_core.comms.percepts import Detection
from kcare_core.config.site import CLOSABLE, RUG_M, Site
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.articulation import articulation_of, shelf
from kcare_core.home.hazards import ARMS_LENGTH_M, is_seat, person_at
from kcare_core.home.tolerances import FURNITURE_MARGIN_M

OBJECT_MARGIN_M = 0.012
STANDS_M = 0.03
"""An object whose underside is this near a surface stands on it."""
FILM_M = 0.005
"""Anything thinner than this, such as a spill or a sheet of paper, is not an obstacle."""
CLUTTER_M = (0.025, 0.5)
"""Between these heights above a surface, a depth point is something on it."""
COLUMN_M, COLUMN_POINTS = 0.04, 2
SPOT_STEP_M = 0.03
EDGE_M, WALLED_M = 0.03, 0.13
"""An object is placed at least EDGE_M from the edge of a surface.

In a drawer or a cabinet, the gripper keeps WALLED_M from the sides.
"""
SEEN_M, LEVEL_M = 0.03, 0.012
SUPPORT_M = 0.035
"""How far around a spot the surface must have been seen, since furniture gets moved."""
STEEPEST, SLOPE_M, SLOPE_POINTS = 0.07, 0.1, 12
"""Nothing is put where the surface within SLOPE_M is steeper than 4 degrees, as it may roll."""
ELBOW_ROOM_M = (0.04, 0.12)
"""The least gap between a placed object and anything else, and the gap that is preferred."""
EASY_DEPTH_M = 0.17
"""The preferred distance of a placed object from the front edge, for an easy fetch later."""
SLEEPER_ROOM_M, OUT_OF_REACH = 0.3, 10.0
MAX_SPOTS, SPOTS_APART_M = 5, 0.09


def support(site: Site, found: Detection) -> str | None:
    """Return the place that a detected object is on or in, if any."""
    underside, gaps = found.box.bottom, {}
    for name in site.places:
        box = site.box(name)
        if site.kind(name) in CLOSABLE:
            if articulation_of(site.places[name], box).room.contains(found.position):
                return name
        elif site.kind(name) != "surface":
            if site.kind(name) == "bin" and box.contains(found.position):
                return name
        elif (outside := box.footprint_distance(found.position)) < FURNITURE_MARGIN_M:
            # Near a tray's edge, the height tells which of the two it stands on.
            unsure = max(float(outside) / FURNITURE_MARGIN_M + 1, 0)
            gaps[name] = abs(underside - box.top) + 0.001 * unsure
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    return nearest if nearest and gaps[nearest] < STANDS_M else None


def _distance_inside(outline: Array, points: Array) -> Array:
    """Return how far each point is inside the convex hull of `outline`. Outside, it is negative."""
    if len(outline) < 4:
        return np.full(len(points), -np.inf)
    edges = ConvexHull(outline, qhull_options="QJ").equations
    return -(points @ edges[:, :2].T + edges[:, 2]).max(axis=1)


@dataclass(frozen=True)
class PlaceSurvey:
    """The detections and the depth points (n, 3) seen at one place, in the map frame."""

    site: Site
    place: str
    detections: tuple[Detection, ...]
    cloud: Array
    patch: Box | None = None
    """On the floor, the part of it that was looked at."""

    def find(self, name: str) -> Detection | None:
        """Return the likeliest object of this name at the place or on something resting on it."""
        return next(self.every(name), None)

    def every(self, name: str) -> Iterator[Detection]:
        """Yield every object of this name at the place, the likeliest first."""
        for found in self.detections:
            under = self._support(found) if found.name == name else None
            if under and self.place in (under, self.site.ground(under)):
                yield found

    def stacked(self) -> Iterator[tuple[Detection, Detection]]:
        """Yield (upper, lower) for each object that stands on another."""
        for upper, lower in itertools.permutations(self.detections, 2):
            own, under = upper.size, lower.size
            gap = upper.position[2] - lower.position[2] - (own[2] + under[2]) / 2
            centred = lower.box.footprint_distance(upper.position) < under[1] / 4
            # A neighbour's underside is near the top of a flat thing too.
            touching = abs(gap) < min(STANDS_M, own[2] / 2, under[2] / 2)
            if upper.whole and centred and touching and under[2] > STANDS_M / 2:
                yield upper, lower

    def without(self, *boxes: Box) -> "PlaceSurvey":
        """Return the survey without the detections and points in or next to these boxes."""
        detections, cloud = self.detections, self.cloud
        for box in boxes:
            detections = tuple(d for d in detections if not box.contains(d.position))
            cloud = cloud[~box.contains(cloud, CLUTTER_M[0])]
        return replace(self, detections=detections, cloud=cloud)

    def unnamed(self, things: Sequence[Detection]) -> "PlaceSurvey":
        """Return the survey with these detections' names removed, so that they are only clutter."""
        every = (replace(d, name="") if d in things else d for d in self.detections)
        return replace(self, detections=tuple(every))

    def under(self, found: Detection) -> str:
        """Return the place that an object from `find`, or the stack it is part of, is on or in."""
        return self._support(found) or self.place

    def foot(self, found: Detection) -> Detection | None:
        """Return the object that this one stands on, if any."""
        return next((lower for upper, lower in self.stacked() if upper is found), None)

    def _support(self, found: Detection) -> str | None:
        if self.patch:
            return self.place if found.box.bottom < STANDS_M + RUG_M else None
        if place := support(self.site, found):
            return place
        return support(self.site, foot) if (foot := self.foot(found)) else None

    def box(self, found: Detection) -> Box:
        """Return a detected object's box, with a margin."""
        return found.box.grown(OBJECT_MARGIN_M)

    def clutter(self, but: Detection | None = None) -> tuple[Box, ...]:
        """Return boxes for the objects other than `but`, and for all else that the depth shows."""
        site, surface = self.site, self.patch or shelf(self.site, self.site.ground(self.place))
        height = self.cloud[:, 2] - surface.top
        solids = [b for name, b in site.boxes().items() if not (self.patch and name in site.people)]
        boards = (b for b in solids if b.footprint_distance(surface.centre) < 0)
        gaps = [b.bottom - surface.top for b in boards if b.bottom > surface.top + CLUTTER_M[0]]
        points = self.cloud[(height > CLUTTER_M[0]) & (height < min([CLUTTER_M[1], *gaps]))]
        inset = FURNITURE_MARGIN_M * (1 + (site.kind(self.place) in CLOSABLE))
        points = points[surface.footprint_distance(points) < -inset]
        points = points[~site.voxels.explains(points)] if site.voxels else points
        things = [found for found in self.detections if found.size[2] > FILM_M]
        known = [self.box(found) for found in things]
        for box in (*known, *solids):
            points = points[~box.contains(points, CLUTTER_M[0])]
        cells, column, counts = np.unique(
            np.rint(points[:, :2] / COLUMN_M), axis=0, return_inverse=True, return_counts=True
        )
        unknown = [
            Box(Pose2D(*xy), COLUMN_M, COLUMN_M, surface.top, float(points[column == i, 2].max()))
            for i, xy in enumerate((cells * COLUMN_M).tolist())
            if counts[i] >= COLUMN_POINTS
        ]
        others = [self.box(found) for found in things if not (but and found.id == but.id)]
        return (*others, *(box.grown(OBJECT_MARGIN_M) for box in unknown))

    def _clear_of_sleepers(self, spots: Array) -> Array:
        """Return which spots are far enough from anything on a bed or a seat.

        Anything there may be a part of a person.
        """
        others = self.clutter() if is_seat(self.site, self.place) else ()
        gaps = [other.footprint_distance(spots) for other in others]
        return np.min([np.full(len(spots), np.inf), *gaps], axis=0) > SLEEPER_ROOM_M

    def free_spots(self, radius: float, robot: Pose2D, only: Array | None = None) -> list[Array]:
        """Return points that were seen empty and have room for an object, best first.

        `only` is the x and y of the one point to consider.
        """
        site, box = self.site, shelf(self.site, self.place)
        level = self.cloud[np.abs(self.cloud[:, 2] - box.top) < LEVEL_M]
        edge = WALLED_M if site.kind(self.place) in CLOSABLE else radius + EDGE_M
        # With play, only the middle of the box is sure to be over the surface.
        spans = np.maximum(box.half_size[:2] - edge - 2 * site.places[self.place].play, 0)
        x, y = np.meshgrid(*(np.linspace(-s, s, 2 * math.ceil(s / SPOT_STEP_M) + 1) for s in spans))
        local = np.column_stack([x.ravel(), y.ravel(), np.full(x.size, box.top)])
        if only is not None:
            local = apply(box.pose.inverse().matrix(), np.array([[*only, box.top]]))
            if np.any(np.abs(local[0, :2]) > spans):
                return []
        spots = apply(box.pose.matrix(), local)
        gaps = np.full(len(spots), ELBOW_ROOM_M[1])
        for other in (*self.clutter(), *site.resting_on(self.place)):
            gaps = np.minimum(gaps, other.footprint_distance(spots) - radius)
        level = level[box.footprint_distance(level) < 0]
        seen = np.array([(np.abs(level - spot).max(axis=1) < SEEN_M).any() for spot in spots])
        if site.kind(self.place) == "surface":
            seen &= _distance_inside(level[:, :2], spots[:, :2]) >= min(radius, SUPPORT_M)
        costs = (
            np.abs(box.depth / 2 - local[:, 0] - EASY_DEPTH_M)
            + 0.3 * np.linalg.norm(spots[:, :2] - robot[:2], axis=1)
            - 3 * gaps
        )
        if spans.max() < 2 * radius + ELBOW_ROOM_M[1]:
            # A thing in the middle of a small surface would leave no room for the next one,
            # which counts for more than elbow room does.
            costs -= 5 * np.abs(local[:, spans.argmax()])
        usable = seen & (gaps >= ELBOW_ROOM_M[0]) & self._clear_of_sleepers(spots)
        if person := person_at(site, self.place):
            away = np.linalg.norm(spots[:, :2] - site.seat(person)[:2], axis=1)
            costs += OUT_OF_REACH * (away > ARMS_LENGTH_M)
        near = self.without(*map(self.box, self.detections)).cloud
        near = near[np.abs(near[:, 2] - box.top) < 2 * CLUTTER_M[0]]
        near = near[box.footprint_distance(near) < -EDGE_M]
        for tray in site.resting_on(self.place):
            near = near[tray.footprint_distance(near) > EDGE_M]
        spots, best = spots[usable][np.argsort(costs[usable], kind="stable")], list[Array]()
        while len(spots) and len(best) < MAX_SPOTS:
            best += [spots[0]] * (_slope(near, spots[0]) < STEEPEST)
            spots = spots[np.linalg.norm(spots - spots[0], axis=1) > SPOTS_APART_M]
        return best


def _slope(points: Array, spot: Array) -> float:
    """Return the gradient of the plane through the points around a spot, less its uncertainty."""
    offsets = (points - spot)[np.linalg.norm(points[:, :2] - spot[:2], axis=1) < SLOPE_M]
    if len(offsets) < SLOPE_POINTS:
        return 0.0
    design = np.insert(offsets[:, :2], 2, 1, axis=1)
    plane = np.linalg.lstsq(design, offsets[:, 2], rcond=None)[0]
    noise = np.std(offsets[:, 2] - design @ plane)
    doubt = noise * math.sqrt(np.linalg.pinv(design.T @ design).diagonal()[:2].max())
    return float(math.hypot(*plane[:2]) - 2 * doubt)
