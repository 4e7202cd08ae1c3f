"""Detecting people, animals and objects on the floor near the robot that the site does not list."""

import math
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np
from scipy.cluster.hierarchy import fclusterdata

from kcare_core.comms import ports
from kcare_core.comms.percepts import Detection
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.world.sensors import Stream

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

EXPLAINED_M = 0.06
"""A point this near furniture or a wall is taken to be part of it."""
SEATED = ((0.05, 0.9, 0.8), (0.5, 0.6, 0.54))
"""The boxes of a seated person's chair and legs: distance ahead of the hips, depth and width."""
REACH_M, LEG_ECHOES = 0.7, 5
"""Anyone within REACH_M of a load can take it. A leg gives LEG_ECHOES, and a cane fewer."""
CHILD_M, BODY_M, BODY_POINTS = (0.65, 1.3), 0.25, 30
"""A small child is within the heights CHILD_M, and gives BODY_POINTS within BODY_M of its legs."""
LEANING_M, FOREARM_M, JOINED_M, OVER_TOP_M = 1.0, 0.25, 0.04, 0.008
"""A hand on a table is within LEANING_M of its owner's legs."""
ON_FLOOR_M, BEFORE_M, WITHIN_M = 0.08, 0.15, 0.5
CELL_M, CELL_POINTS, SPLASH_M, CEILING_M = 0.1, 3, 0.08, 2.0


async def bystander_near_load(body: "Body") -> bool:
    """Return whether the lidar shows someone else, such as a child or a dog, near the load."""
    return len(await _legs_near(body, body.payload.box().centre)) >= LEG_ECHOES


async def child_near(body: "Body", point: Array) -> bool:
    """Return whether someone or something of a small child's height stands within reach."""
    if len(legs := await _legs_near(body, point)) < LEG_ECHOES:
        return False
    x, y = np.median(legs[:, :2], axis=0).tolist()
    cloud = (await body.vision.head(np.array([x, y, np.mean(CHILD_M)]), [], cloud=True)).cloud
    cloud = cloud[(np.linalg.norm(cloud[:, :2] - (x, y), axis=1) < BODY_M)]
    heights = np.sort(unexplained(body, cloud[cloud[:, 2] < CEILING_M])[:, 2])
    return len(heights) >= BODY_POINTS and CHILD_M[0] < heights[-CELL_POINTS] < CHILD_M[1]


async def may_be_limb(body: "Body", found: Detection) -> bool:
    """Return whether a thing has the colour of skin, and is by someone or a part of an arm."""
    seen = await body.vision.head(np.array(found.position), [], cloud=True)
    box = found.box.grown(OVER_TOP_M, OVER_TOP_M, -OVER_TOP_M)
    skin = seen.skin[box.grown(FOREARM_M).contains(seen.skin)]
    if (own := box.contains(skin)).sum() <= max(box.contains(seen.cloud).sum() / 2, 1):
        return False
    pieces = fclusterdata(skin, JOINED_M, "distance")
    length = np.hypot(*np.ptp(skin[np.isin(pieces, pieces[own]), :2], axis=0))
    near = np.hypot(*(body.stances.loose.legs - found.position[:2]).T) < LEANING_M
    seats = (body.site.seat(name) for name in body.site.sitters)
    seated = any(math.dist(seat[:2], found.position[:2]) < LEANING_M for seat in seats)
    return bool(length > FOREARM_M or near.any() or seated)


async def _legs_near(body: "Body", point: Array) -> Array:
    with closing(Stream(body.bus, ports.SCAN)) as scans:
        scan = await scans.fresh()
    echoes = apply(body.world.pose().matrix() @ body.lidar, scan.echoes(np.inf))
    return unexplained(body, echoes[np.linalg.norm(echoes[:, :2] - point[:2], axis=1) < REACH_M])


async def floor_obstacles(body: "Body", place: str) -> list[Box]:
    """Look down in front of a place, and return the space over anything there, such as a baby."""
    box, pose = body.site.box(body.site.ground(place)), body.world.pose()
    way = np.linspace([*pose[:2], 0.0], [*box.pose[:2], 0.0])
    before = way[np.abs(box.footprint_distance(way) - BEFORE_M).argmin()]
    cloud = (await body.vision.head(before, [], cloud=True)).cloud
    cloud = cloud[(cloud[:, 2] > ON_FLOOR_M) & (cloud[:, 2] < box.top)]
    own = np.linalg.norm(cloud[:, :2] - pose[:2], axis=1) < body.robot.base.radius
    points = unexplained(body, cloud[~own & (box.footprint_distance(cloud) < WITHIN_M)])
    cells, counts = np.unique(np.rint(points[:, :2] / CELL_M), axis=0, return_counts=True)
    side = CELL_M + 2 * SPLASH_M
    middles = (cells[counts >= CELL_POINTS] * CELL_M).tolist()
    return [Box(Pose2D(x, y), side, side, 0.0, CEILING_M) for x, y in middles]


def unexplained(body: "Body", points: Array) -> Array:
    """Return the points that are not on the site's furniture, its walls or a seated person."""
    site = body.site
    fixed = (*map(site.box, site.standing), *body.stances.walls)
    seated = (
        Box(site.seat(name).compose(Pose2D(ahead)), depth, width, 0.0, CEILING_M)
        for name in site.sitters
        for ahead, depth, width in SEATED
    )
    for box in (*(each.grown(EXPLAINED_M) for each in fixed), *seated):
        points = points[box.footprint_distance(points) > 0]
    return points
