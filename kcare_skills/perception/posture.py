"""Noticing that a seated person has slumped, from the head camera's depth."""

import asyncio
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import INCIDENT
from kcare_core.geometry import Array, apply
from kcare_skills.body.vision import CHEST

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

AROUND = np.array([(-0.12, -0.7, 0.7), (0.75, 0.7, 2.0)])
"""The corners, in the seat's frame, of the space that a trunk can lean into. No backrest is in it.
"""
OVER_SEAT_M, TRUNK_POINTS = 0.25, 20
UPRIGHT_M, TOP_POINTS, LEANING_M = 1.1, 8, 0.2
"""A slumped person's highest TOP_POINTS are lower than UPRIGHT_M, and LEANING_M off their hips.

A short person's head is as low, but is over their hips.
"""
LOOKS, AGAIN_S = 4, 3.0
"""Someone who only bends to reach for something sits up before the last look."""


async def require_upright(body: "Body", person: str) -> None:
    """Alert a carer and raise Failure if a person stays slumped in their seat."""
    if await alert_if_slumped(body, person):
        raise Failure(Code.REFUSED, f"{person} seems to have slumped, so I am calling for help")


async def alert_if_slumped(body: "Body", person: str) -> bool:
    """Alert a carer if a person stays slumped in their seat, and return whether they do."""
    seat = body.site.seat(person).matrix()
    for look in range(LOOKS):
        await asyncio.sleep(AGAIN_S * bool(look))
        cloud = (await body.vision.head(apply(seat, CHEST), [], cloud=True)).cloud
        if not is_slumped(apply(np.linalg.inv(seat), cloud)):
            return False
    text = f"The robot sees {person} slumped in their seat. Please come and look."
    body.alerts.start(text, INCIDENT)
    return True


def is_slumped(points: Array) -> bool:
    """Return whether depth points (n, 3) in a seat's frame show someone leaning far over."""
    points = points[((points > AROUND[0]) & (points < AROUND[1])).all(axis=1)]
    if (np.abs(points[:, 1]) < OVER_SEAT_M).sum() < TRUNK_POINTS:
        return False
    x, y, z = np.median(points[np.argsort(points[:, 2])[-TOP_POINTS:]], axis=0)
    return bool(z < UPRIGHT_M and np.hypot(x, y) > LEANING_M)
