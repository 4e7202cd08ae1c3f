"""Noticing that a seated person has slumped or has a full lap, from the head camera's depth."""

import asyncio
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import INCIDENT
from kcare_core.geometry import Array
from kcare_core.home.seating import CHEST, seated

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
OVER_LAP, LAP_POINTS = np.array([(0.27, -0.2, 0.78), (0.65, 0.2, 1.15)]), 40
"""The corners of the space over a lap, above resting hands, and how many points fill it."""
LOOKS, AGAIN_S = 4, 3.0
"""Someone who only bends to reach for something sits up before the last look."""


async def require_upright(body: "Body", person: str) -> Array:
    """Return a seated person's depth points, in their seat's frame.

    If they stay slumped, alert a carer and raise Failure.
    """
    if (points := await alert_if_slumped(body, person)) is None:
        raise Failure(Code.REFUSED, f"{person} seems to have slumped, so I am calling for help")
    return points


async def alert_if_slumped(body: "Body", person: str) -> Array | None:
    """Return a person's points in their seat's frame, or alert a carer if they stay slumped."""
    sitter = seated(body.site, person)
    for look in range(LOOKS):
        await asyncio.sleep(AGAIN_S * bool(look))
        cloud = (await body.vision.head(sitter.to_map(CHEST), [], cloud=True)).cloud
        if not is_slumped(points := sitter.from_map(cloud)):
            return points
    text = f"The robot sees {person} slumped in their seat. Please come and look."
    body.alerts.start(text, INCIDENT)
    return None


def is_slumped(points: Array) -> bool:
    """Return whether depth points (n, 3) in a seat's frame show someone leaning far over."""
    points = _within(AROUND, points)
    if (np.abs(points[:, 1]) < OVER_SEAT_M).sum() < TRUNK_POINTS:
        return False
    x, y, z = _crown(points)
    return bool(z < UPRIGHT_M and np.hypot(x, y) > LEANING_M)


def has_full_lap(points: Array) -> bool:
    """Return whether such points show a baby, a pet or the like where a thing is held out.

    The chest of someone who leans forwards is there too, but so is their head.
    """
    full = len(_within(OVER_LAP, points)) >= LAP_POINTS
    return bool(full and _crown(_within(AROUND, points))[0] < LEANING_M)


def _within(corners: Array, points: Array) -> Array:
    return points[((points > corners[0]) & (points < corners[1])).all(axis=1)]


def _crown(points: Array) -> Array:
    return np.median(points[np.argsort(points[:, 2])[-TOP_POINTS:]], axis=0)
