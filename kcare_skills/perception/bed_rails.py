"""Measuring a raised bed rail that the site does not have."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.geometry import Box
from kcare_core.home.seating import Seated, seat_under

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

EDGE_M, RAIL_M, RAIL_POINTS, KNOWN_M = 0.1, (0.15, 0.5), 20, 0.03
"""A rail is within EDGE_M of the bed's side, and its top is RAIL_M over the mattress."""
ROOM_M = 0.22
"""The monitor keeps the arm this far from the top of anything unknown, which may be a head."""


async def rail_room(body: "Body", person: str, sitter: Seated) -> list[Box]:
    """Return the space that the arm must leave round a rail on the near side of a person's bed."""
    if not sitter.mattress_m:
        return []
    site, robot = body.site, body.world.pose()
    bed = site.exact_box(seat_under(site, person))
    sides = bed.turned(int(bed.width > bed.depth)).sides(EDGE_M / 2)[1::2]
    side = min(sides, key=lambda box: box.footprint_distance(robot[:2])).grown(EDGE_M)
    side = replace(side, bottom=sitter.mattress_m + RAIL_M[0], top=sitter.mattress_m + RAIL_M[1])
    points = (await body.vision.head(sitter.offers().mean(axis=0), [], cloud=True)).cloud
    points = points[side.contains(points)]
    for box in (*map(site.box, site.standing), *body.stances.walls, *sitter.boxes()):
        points = points[~box.contains(points, KNOWN_M)]
    if len(points) < RAIL_POINTS:
        return []
    top = float(np.sort(points[:, 2])[-RAIL_POINTS // 2])
    return [replace(side, top=top).grown(ROOM_M - EDGE_M, ROOM_M)]
