"""Seeing how far a drawer or a door is open, and where its handle is, from depth alone."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array, Pose2D, apply, wrap
from kcare_core.home.articulation import BOARD_M, Articulation
from kcare_skills.perception.bystanders import ON_FLOOR_M, unexplained

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

SHARES = np.linspace(0, 1, 41)
HANDLE_ERROR_M = 0.06
"""How far a handle may be from where the head put it."""
MIN_POINTS = 12
FLAT_M = 0.006
BAR_M = 0.015
"""Half the height of the handle's middle, which is clear of any posts."""
BESIDE_M = 0.2
OPEN_ENOUGH = 0.8
LEANING_M = 0.35
"""How far below a front to look, as something that leans on it stands out only lower down."""


@dataclass(frozen=True)
class Opening:
    """A close measurement of a drawer or a door. `share` is how far it is open, from 0 to 1."""

    front: Articulation
    """The drawer or door in the base frame, free of the errors of the site and the pose."""
    share: float
    width: float
    """The width of the handle, in metres."""


async def estimate_opening(body: "Body", place: str) -> float:
    """Estimate with the head how far a drawer or a door is open, from 0 to 1. Raises Failure."""
    front = body.stances.fronts[place]
    seen = (await body.vision.head(front.track[len(front.track) // 2], [], cloud=True)).cloud
    cloud = seen[(seen[:, 2] > front.floor + BOARD_M) & (seen[:, 2] < front.case.top - BOARD_M)]
    panels = [replace(front.panel(share), width=0.8 * front.case.width) for share in SHARES]
    nearness = [(1 - np.abs(p.footprint_distance(cloud) + BOARD_M / 2) / 0.04) for p in panels]
    votes = np.maximum(nearness, 0).sum(axis=1)
    if votes.max() < MIN_POINTS:
        # A front that is seen edge on shows little, and what it shuts off is then in plain view.
        inside = cloud if front.hinge else seen[np.abs(seen[:, 2] - front.floor) < BOARD_M]
        if (front.shelf.grown(-2 * BOARD_M).footprint_distance(inside) < 0).any():
            return 1.0
        raise Failure(Code.ABSENT, f"I do not see the front of the {place}")
    return float(SHARES[votes.argmax()])


async def require_room(body: "Body", place: str, share: float) -> None:
    """Raise Failure if something, such as a stick, stands or leans where a front would open."""
    front = body.stances.fronts[place]
    swept = [front.outside(each) for each in SHARES[share <= SHARES]]
    under = np.append(swept[len(swept) // 2].pose[:2], swept[0].bottom)
    cloud = (await body.vision.head(under, [], cloud=True)).cloud
    low = max(swept[0].bottom - LEANING_M, ON_FLOOR_M)
    cloud = unexplained(body, cloud[(cloud[:, 2] > low) & (cloud[:, 2] < swept[0].top)])
    own = np.linalg.norm(cloud[:, :2] - body.world.pose()[:2], axis=1) < body.robot.base.radius
    own |= front.outside(share).grown(HANDLE_ERROR_M, BOARD_M, BOARD_M).contains(cloud)
    inside = np.any([box.footprint_distance(cloud) < 0 for box in swept], axis=0)
    if (inside & ~own).sum() >= MIN_POINTS / 3:
        raise Failure(Code.BLOCKED, f"something stands or leans in the way of the {place}")


async def require_open(body: "Body", place: str) -> None:
    """Raise Failure with PRECONDITION unless the head sees that the place is open."""
    if await estimate_opening(body, place) < OPEN_ENOUGH:
        raise Failure(Code.PRECONDITION, f"the {place} is not open")


async def measure(body: "Body", place: str, share: float) -> Opening:
    """Measure a front and its handle with the wrist camera, from nearby. Raises Failure."""
    front, sighting = body.stances.fronts[place], await body.vision.wrist([], cloud=True)
    guess = front.handle_at(share)
    points = apply(guess.inverse().matrix(), sighting.cloud)
    out = front.handle.x - front.case.depth / 2
    level = points[np.abs(points[:, 2] - front.height) < BAR_M]
    near = level[
        (np.abs(level[:, 1]) < BESIDE_M) & (np.abs(level[:, 0] + out) < HANDLE_ERROR_M + out)
    ]
    face = _face(near)
    bar = apply(face.inverse().matrix(), near) if face else near[:0]
    bar = bar[(bar[:, 0] > out / 2) & (np.abs(bar[:, 1]) < HANDLE_ERROR_M)]
    if not face or len(bar) < MIN_POINTS / 3:
        raise Failure(Code.ABSENT, f"I do not see the handle of the {place}")
    handle = face.compose(Pose2D(out, _middle(bar, out)))
    if front.hinge:
        share = wrap(guess.yaw + face.yaw - front.case.pose.yaw) / front.travel
    else:
        top = apply(face.inverse().matrix(), points)
        top = top[(np.abs(top[:, 2] - front.case.top + FLAT_M) < 1.5 * FLAT_M)]
        top = top[np.abs(top[:, 1]) < front.case.width / 3]
        if len(top) < MIN_POINTS:
            raise Failure(Code.ABSENT, f"I do not see the top of the {place}")
        share = -float(np.sort(top[:, 0])[-MIN_POINTS // 2]) / front.travel
    # The case is where it would have to be for the handle to be as it is seen.
    in_case = front.case.pose.inverse().compose(front.handle_at(share))
    pose = sighting.base.inverse().compose(guess).compose(handle).compose(in_case.inverse())
    placed = replace(front, case=replace(front.case, pose=pose))
    return Opening(placed, share, float(np.ptp(bar[:, 1])))


def _middle(bar: Array, out: float) -> float:
    """Return the sideways position of a round bar whose axis is `out` from the front.

    Points on one side of the bar are enough.
    """
    terms = np.column_stack([2 * bar[:, 1], np.ones(len(bar))])
    return float(np.linalg.lstsq(terms, (bar[:, 0] - out) ** 2 + bar[:, 1] ** 2)[0][0])


def _face(points: Array) -> Pose2D | None:
    """Return the upright plane that most of the points lie in, as a pose with its normal as x."""
    if len(points) < MIN_POINTS:
        return None
    slope, offset = 0.0, float(np.median(points[:, 0]))
    for within in (4 * FLAT_M, 2 * FLAT_M, FLAT_M / 2):
        flat = points[np.abs(points[:, 0] - offset - slope * points[:, 1]) < within]
        if len(flat) < MIN_POINTS:
            return None
        slope, offset = np.polyfit(flat[:, 1], flat[:, 0], 1).tolist()
    return Pose2D(offset, 0.0, -math.atan(slope))
