"""The choice of parking spots where the robot is least in the way."""

import itertools
import math
from collections.abc import Callable

import numpy as np
from scipy import ndimage, spatial

from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.floor import Floor
from kcare_core.home.rooms import outside_private_rooms

CLEARANCE_RANGE_M = (0.08, 0.16)
"""The least and the most clearance around the base's circle at a parking spot."""
BEFORE_M, CLEAR_M, APART_M = 0.55, 1.4, 0.5
"""People stand BEFORE_M in front of a place, and CLEAR_M from places and paths is far enough.

The chosen spots are more than APART_M from each other.
"""
MAX_SPOTS, DOORWAY_M = 3, 0.7

Router = Callable[[Array, Array], Array | None]


def in_doorway(floor: Floor, pose: Pose2D) -> bool:
    """Return whether obstacles are so near on opposite sides of a pose that nobody could pass."""
    turns = np.linspace(0, math.tau, 24, endpoint=False)
    steps = np.arange(0, DOORWAY_M, floor.grid.resolution)[:, None, None]
    rays = pose[:2] + steps * np.column_stack([np.cos(turns), np.sin(turns)])
    closed = (floor.clearance(rays) < floor.grid.resolution).any(axis=0)
    return bool((closed & np.roll(closed, len(turns) // 2)).any())


def parking_spots(setup: Setup, floor: Floor, near: Pose2D, route: Router) -> list[Pose2D]:
    """Return parking poses, best first, that face a wall and are off people's usual paths.

    Those are the paths between the site's places and people.
    """
    site, radius = setup.site, setup.robot.base.radius
    regions, _ = ndimage.label(floor.clearances >= radius)
    roomy = floor.clearances >= radius + CLEARANCE_RANGE_M[0]
    if not roomy.any():
        return []
    own = regions[roomy][np.linalg.norm(floor.grid.centres(roomy) - near[:2], axis=1).argmin()]
    roomy &= regions == own
    points = floor.grid.centres(roomy)
    boxes = [site.box(name) for name in (*site.sitters, *site.places)]
    fronts = [box.pose.compose(Pose2D(box.depth / 2 + BEFORE_M))[:2] for box in boxes]
    stands = [points[np.linalg.norm(points - front, axis=1).argmin()] for front in fronts]
    ways = (route(*ends) for ends in itertools.product(stands[:1], stands[1:]))
    walked = np.vstack([np.full((1, 2), 1e6), *stands, *(way for way in ways if way is not None)])
    spots = floor.grid.centres(roomy & (floor.clearances < radius + CLEARANCE_RANGE_M[1]))
    spots = spots[floor.door_clearance(spots) > radius]
    spots = outside_private_rooms(site, spots)
    # Equal spots are taken in the map's order, so that the robot always parks at the same one.
    apart = [
        spatial.cKDTree(walked).query(spots)[0],
        *(box.footprint_distance(spots) for box in boxes),
    ]
    clear = np.min(apart, axis=0).clip(max=CLEAR_M)
    spots, best = spots[np.argsort(-clear, kind="stable")], list[Pose2D]()
    while len(spots) and len(best) < MAX_SPOTS:
        turns = np.linspace(-math.pi, math.pi, 36, endpoint=False)
        around = spots[0] + radius * np.column_stack([np.cos(turns), np.sin(turns)])
        away = float(turns[floor.clearance(around).argmax()])
        x, y = spots[0].tolist()
        best.append(Pose2D(x, y, math.remainder(away + math.pi, math.tau)))
        spots = spots[np.linalg.norm(spots - spots[0], axis=1) > APART_M]
    return best
