"""The result of a check of the base: linear limits on its twist, which are quick to apply."""

from dataclasses import dataclass

import numpy as np

from kcare_core.geometry import Array
from safety_monitor.geometry.footprint import Footprint

TINY = 1e-6
SLIP_BY_M_S = 0.03
"""The base may always go straight this fast past what is beside its way, so it is never wedged."""
SLIP_TURN_RAD_S = 0.1
_NO_ROWS, _WAYS = np.empty((0, 2)), np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


@dataclass(frozen=True)
class Bound:
    """A limit on the base's twist: no entry of `rows @ (linear, angular)` may be over 1."""

    rows: Array
    reason: str


def at_most(ahead: float, behind: float, turn: float, reason: str) -> Bound:
    """Return a bound on the forward and backward speeds (m/s) and the turn rate (rad/s)."""
    return Bound(_WAYS / np.maximum([ahead, behind, turn, turn], TINY)[:, None], reason)


def short_of(
    footprint: Footprint, posts: Array, margin: float, reason: str, slip_by: bool = True
) -> Bound:
    """Return a bound under which every part can stop `margin` short of `posts`, or move away.

    A post is (x, y, bottom, top). With `slip_by`, the base may always creep straight past those
    that are beside its way.
    """
    posts = posts[np.hypot(posts[:, 0], posts[:, 1]) < footprint.horizon + margin]
    if not len(posts):
        return Bound(_NO_ROWS, reason)
    gains, gaps, beside, swing = footprint.pair_with_posts(posts, margin)
    room = np.maximum(gaps - margin, TINY)
    rows = gains * (footprint.stopping_s / room)[:, None]
    beside &= slip_by
    rows[beside, 0] = rows[beside, 0].clip(-1 / SLIP_BY_M_S, 1 / SLIP_BY_M_S)
    # A flat side that turns comes nearer with the square of the angle, which no row shows.
    turn = SLIP_TURN_RAD_S + np.sqrt(2 * room[swing].min(initial=np.inf) / footprint.corner)
    return Bound(
        np.vstack([rows, at_most(np.inf, np.inf, turn / footprint.stopping_s, "").rows]), reason
    )


def posts_at(points: Array) -> Array:
    """Return points (n, 3) as posts of no height."""
    return points[:, [0, 1, 2, 2]]


def posts_up_to(points: Array) -> Array:
    """Return posts that reach from the floor up to points (n, 3)."""
    return posts_at(points) * (1, 1, 0, 1)
