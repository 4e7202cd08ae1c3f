"""Builders of segments, sweeps and footprints so simple that a check's answer can be worked out."""

import contextlib

import numpy as np
import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory
from safety_monitor.geometry.footprint import Footprint
from safety_monitor.geometry.shape import Hulls
from safety_monitor.geometry.sweep import Proximity, Sweep
from safety_monitor.situation import Held, People
from support.lockstep import KAAIR

SAFETY = KAAIR.safety
RADIUS_M, STEP_S, HEIGHT_M = 0.05, 0.1, 1.0
FRONT_M, SIDE_M = 0.3, 0.2


@contextlib.contextmanager
def refused(text, code=Code.UNSAFE):
    """Assert that the block raises a Failure with this code and a message that matches `text`."""
    with pytest.raises(Failure, match=text) as raised:
        yield
    assert raised.value.code is code


def segment(positions, velocities=None, times=0.4, stamp=0.0, resource="head"):
    """Return a trajectory of a resource's joints. `times` is a duration, or each point's time."""
    positions = np.array(positions, float)
    times = np.linspace(0, times, len(positions)) if np.isscalar(times) else np.array(times, float)
    velocities = 0 * positions if velocities is None else np.array(velocities, float)
    return Trajectory(stamp, KAAIR.group(resource), times, positions, velocities)


def ball(velocity=(0.1, 0, 0), start=(0, 0, HEIGHT_M), poses=2, stamp=0.0, hand=True, **changes):
    """Return the sweep of one ball at a steady velocity, with the tool at its centre."""
    times = STEP_S * np.arange(poses)
    centres = (np.array(start) + times[:, None] * np.array(velocity, float))[:, None]
    axes = np.tile(np.eye(3), (poses, 1, 1, 1))
    parts = {
        "path": Trajectory(stamp, ("joint",), times, np.zeros((poses, 1)), np.zeros((poses, 1))),
        "whole": True,
        "tool": centres[:, 0],
        "pointing": np.array([1.0, 0, 0]),
        "hulls": Hulls(centres, axes, np.full((1, 3), RADIUS_M), np.ones((1, 3), bool)),
        "hand": np.array([hand]),
        "load": None,
        "balls": centres,
        "radii": np.array([RADIUS_M]),
    }
    return Sweep(**parts | changes)


def proximity(*gaps, intended=False, load=False, driven=0.0):
    return (Proximity("the wrist", "table", intended, load, np.array(gaps), driven),)


def held(mass=0.3, supported=False):
    return Held(np.eye(4), np.full(3, 0.03), supported, mass)


def people(legs=(), walking=False, points=(), heads=False, fresh=True, columns=()):
    legs, points = np.reshape(legs, (-1, 2)).astype(float), np.reshape(points, (-1, 3))
    return People(
        legs,
        np.full(len(legs), walking),
        np.reshape(columns, (-1, 3)).astype(float),
        points.astype(float),
        np.full(len(points), heads),
        np.full(len(points), fresh),
    )


def share(caps):
    """Return the share of its speed that the sweep may keep, and the reason for that limit."""
    return min(((cap.shares.min(), cap.reason) for cap in caps), default=(np.inf, ""))


def footprint(*balls, rise=0.0):
    outline = np.array([(-FRONT_M, -SIDE_M), (FRONT_M, SIDE_M)])
    centres = np.reshape(balls, (-1, 3)).astype(float)
    return Footprint(KAAIR.base, outline, 1.4, centres, np.full(len(centres), RADIUS_M), rise)


def fastest(bounds, linear=0.0, angular=0.0):
    """Return the multiple of this twist that the bounds allow, and the reason for that limit."""
    uses = [((bound.rows @ (linear, angular)).max(initial=0), bound.reason) for bound in bounds]
    use, reason = max(uses, default=(0, ""))
    return (1 / use, reason) if use > 1e-12 else (np.inf, "")
