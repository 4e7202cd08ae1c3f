"""Measuring where and which way someone sits, in a chair or in bed."""

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.config.site import Site
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.seating import CHEST, mattress_of
from kcare_skills.perception.sitters import find_sitters

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

VIEW_M, VIEWS, AROUND_RAD, LOOKS_M = 1.35, 4, 1.4, (1.1, 0.5)
"""A sitter is looked at from VIEW_M, at two heights, and from up to VIEWS sides."""
SAME_M, FRONT_RAD, MEASURING_S = 0.35, 0.8, 0.3
"""Their pose is taken only if they face the robot to within FRONT_RAD."""


def seat_in_bed(site: Site, chest: Array) -> Pose2D | None:
    """Return the seat of someone who sits up in a bed, with their back to its nearer end."""
    beds = (site.exact_box(name) for name in site.standing if mattress_of(site, name))
    if not (bed := next((box for box in beds if box.footprint_distance(chest) < 0), None)):
        return None
    bed, (x, y) = bed.turned(int(bed.width > bed.depth)), chest[:2].tolist()
    yaw = bed.pose.yaw + math.pi * (bed.pose.inverse().compose(Pose2D(x, y)).x > 0)
    return Pose2D(x, y).compose(Pose2D(yaw=yaw)).compose(Pose2D(-CHEST[0]))


async def measure_seat(body: "Body", chest: Array) -> Pose2D | None:
    """Go round someone, and return their seat once it shows from the front."""
    if seat := seat_in_bed(body.site, chest):
        return seat
    furniture, cloud = [body.site.box(name) for name in body.site.standing], np.empty((0, 3))
    bearing = math.atan2(*(body.world.pose()[:2] - chest[:2])[::-1])
    for _ in range(VIEWS):
        ideal = Pose2D.at(chest[:2], bearing).compose(Pose2D(VIEW_M))
        if not await body.try_drive(body.stances.around(ideal, chest, body.world.pose())[:1]):
            bearing += AROUND_RAD
            continue
        for height in LOOKS_M:
            seen = await body.vision.head(np.append(chest[:2], height), [], cloud=True)
            cloud = np.vstack([cloud, seen.cloud])
        search, here = partial(_seat_at, chest, cloud, furniture), body.world.pose()
        seat = await body.bus.offload(search, MEASURING_S)
        if seat and abs(np.angle(complex(*seat.inverse().compose(here)[:2]))) < FRONT_RAD:
            return seat
        bearing = seat.yaw if seat else bearing + AROUND_RAD
    return None


def _seat_at(chest: Array, cloud: Array, furniture: list[Box]) -> Pose2D | None:
    seats = (seat for seat, _ in find_sitters(cloud, furniture))
    return next((seat for seat in seats if math.dist(seat[:2], chest[:2]) < SAME_M), None)
