"""Grasps sampled on a thing's cloud, ranked, and checked against its neighbours.

Each has a position, a heading, a pitch and a roll. The fingers lie flat on what they close on, so
that closing does not turn a thing from the way that it stands.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.spatial import ConvexHull

from kcare_core.comms.percepts import Grasp
from kcare_core.geometry import Array, rotation_z, tool_pose, wrap
from vision_bridge.grasps.hand import GripperVolume
from vision_bridge.grasps.turning import turns_into
from vision_bridge.shapes.measurement import Measurement

FROM_ABOVE, FROM_THE_SIDE = math.pi / 2, math.pi / 6
HEADINGS, SIDE_HEADINGS = 12, 18
ALONG_M, ACROSS_M = 0.006, 0.002
"""The cells of the height map: along a finger's width, and across the opening."""
SPARE_OPENING_M, ROOM_M = 0.008, (0.018, 0.011, 0.007)
"""The least opening beyond a grasp's width, and the finger clearances to try, best first."""
DEPTH_M, PALM_ROOM_M, SHALLOW_M = 0.038, 0.015, 0.02
"""Grasp depths below an object's top: DEPTH_M, or SHALLOW_M as an alternative.

DEPTH_M is reduced if it would leave less than PALM_ROOM_M between the object and the palm.
"""
OVER_SURFACE_M, LOWEST_FROM_THE_SIDE_M = 0.002, 0.025
LOWEST_SHARE = 0.42
"""The lowest grasp, as a share of the height. Lower, a round object is squeezed upwards."""
PAD_M = 0.006
"""A pad reaches this far above and below the tool's centre."""
MAX_SKEW_M = 0.014
"""How much a thing's width may change along the pads. More is a wedge, which they push away."""
ACROSS_SHARE = 0.5
"""The weight of an offset across the fingers, which the pads bear without relying on friction."""
TAPER_M = 0.004
"""A part that is this much narrower above the pads than at them is squeezed out downwards."""
SLOT_M = 0.024
"""The narrowest gap in an object that a finger may enter."""
FLAT_M, GAP_M = 0.03, 0.005
"""In an object lower than FLAT_M, a gap over GAP_M between the fingers may mean two objects."""
TALL_M, SQUARE_RAD = 0.05, 0.3
"""A tilted hand holds a box that is TALL_M high within SQUARE_RAD of square, or it turns loose."""
RIM_M, RIM_LEAN_M = 0.018, 0.006
"""A grasp of a hollow object narrower than RIM_M is of its rim, which may lean by RIM_LEAN_M."""
RIM_DEPTH_M = 0.024
"""The deepest grasp of a rim. Deeper, a finger may meet the curve of the vessel's floor."""
UPRIGHT_RAD, MAX_LEAN_RAD = 0.3, 0.9
"""The range of a wall's lean in which the fingers lean with it, so as not to tip the vessel."""
WALL_M, INSIDE_M = 0.005, 0.02
"""A leaning wall is assumed to be WALL_M thick, and is held INSIDE_M from its rim."""
ABOVE_CENTRE = 0.15
"""How far above the centre a side grasp is, as a share of the height less the width.

Held there, a load hangs and does not tip over.
"""
CLEAR_M, AMPLE_M = 0.0035, 0.02
PINCHED_POINTS, OWN_SIDE_M = 2, 0.004
"""The fingers would close on a neighbour that has PINCHED_POINTS between them and the object.

Points more than OWN_SIDE_M inside the object's sides are taken to be the object's own.
"""
LIP_M = 0.0015
"""A suction cup stops this far short of what it is to take."""
MAX_CHECKED, MAX_FROM_ABOVE, SLANTED_TRIED = 250, 6, 3
APART_M, APART_RAD = 0.025, 0.35


class _Candidate(NamedTuple):
    cost: float
    grasp: Grasp
    room: float
    """The free space beside the grasp, up to the next part of the same object."""


def sample_grasps(thing: Measurement, neighbours: Array, hand: GripperVolume) -> tuple[Grasp, ...]:
    """Return an object's grasps, best first, and those from above before the others.

    `neighbours` are the points (n, 3) of the obstacles around it.
    """
    if hand.gripper.is_suction:
        return _by_suction(thing, hand)
    reach = thing.box.footprint_distance(neighbours) < 2 * hand.gripper.max_width
    neighbours = neighbours[reach]
    lean = _lean(thing) if thing.hollow else 0.0
    from_above = [*_from_above(thing, hand, rims=lean < UPRIGHT_RAD)]
    above = _clear(from_above, MAX_FROM_ABOVE, thing, neighbours, hand)
    leaning = _clear(_along_the_wall(thing, lean, hand), 2 * SIDE_HEADINGS, thing, neighbours, hand)
    side = _clear(_from_the_side(thing, hand), 2 * SIDE_HEADINGS, thing, neighbours, hand)
    tilted = _slanted(from_above, thing, hand) if len(side) < SIDE_HEADINGS else ()
    slanted = _clear(tilted, 2 * HEADINGS, thing, neighbours, hand)
    alone = not (thing.box.footprint_distance(neighbours) < hand.gripper.max_width / 2).any()
    if thing.shape != "box" and alone:  # Every heading is as good.
        centred = [g for g in above if math.dist(g.position[:2], thing.box.pose[:2]) < ALONG_M]
        if centred and centred[0].width > RIM_M:
            position = (*thing.box.pose[:2], centred[0].position[2])
            above = [replace(centred[0], position=position, any_yaw=True)]
        side = [replace(grasp, any_yaw=True) for grasp in side[:1]]
    return (*above, *leaning, *side, *slanted)


def grasp_from_fingers(fingers: Array, like: Grasp, hand: GripperVolume) -> Grasp | None:
    """Return a detector's grasp from its two fingers (2, 3), at the height of `like`.

    Return None if the gripper cannot open that wide.
    """
    (x, y), (dx, dy) = fingers[:, :2].mean(axis=0).tolist(), (fingers[1] - fingers[0])[:2].tolist()
    if not 0 < (width := math.hypot(dx, dy)) <= hand.gripper.max_width - SPARE_OPENING_M:
        return None
    position, yaw = (x, y, like.position[2]), math.atan2(dx, -dy)
    return Grasp(position, FROM_ABOVE, yaw, False, width, hand.gripper.max_width)


def _by_suction(thing: Measurement, hand: GripperVolume) -> tuple[Grasp, ...]:
    box = thing.box
    middle = np.linalg.norm(thing.points[:, :2] - box.pose[:2], axis=1) < hand.half_width
    if thing.hollow or not middle.any():
        return ()
    position = (box.pose.x, box.pose.y, float(np.quantile(thing.points[middle, 2], 0.7)) + LIP_M)
    return (Grasp(position, FROM_ABOVE, 0.0, True, hand.gripper.sealed, hand.gripper.max_width),)


def _centre_of_mass(thing: Measurement) -> Array:
    """Return the centre of mass in x and y, as if the object were solid under what is seen."""
    points, box = thing.points, thing.box
    if thing.hollow or thing.shape != "box":
        rim = points[points[:, 2] > box.top - SHALLOW_M / 2, :2] if thing.hollow else points[:, :2]
        return (rim.min(axis=0) + rim.max(axis=0)) / 2
    cells = ((points[:, :2] - points[:, :2].min(axis=0)) / ALONG_M).astype(int)
    heights = np.zeros(cells.max(axis=0) + 1)
    np.maximum.at(heights, tuple(cells.T), np.maximum(points[:, 2] - box.bottom, 1e-3))
    return points[:, :2].min(axis=0) + ALONG_M * (np.array(ndimage.center_of_mass(heights)) + 0.5)


def _from_above(thing: Measurement, hand: GripperVolume, rims: bool) -> Iterator[_Candidate]:
    """Yield top grasps at each heading, wherever the object fits between the fingers."""
    box, centre = thing.box, _centre_of_mass(thing)
    lowest = box.bottom + hand.tip + OVER_SURFACE_M
    deepest = min(DEPTH_M, hand.gripper.finger_length - PALM_ROOM_M)
    middle = box.bottom + LOWEST_SHARE * (box.top - box.bottom)
    heights = sorted({max(box.top - down, lowest, middle) for down in (deepest, SHALLOW_M)})
    if box.top < lowest - PAD_M:
        return
    for yaw in box.pose.yaw + np.arange(HEADINGS) * math.pi / HEADINGS:
        axes = rotation_z(yaw)[:2, :2]
        local = (thing.points[:, :2] - centre) @ axes
        for height in heights:
            swept = thing.points[:, 2] > height - hand.tip - OVER_SURFACE_M * 2
            for along, across, width, room, cost in _sections(
                local[swept], thing.points[swept, 2] - height, thing, hand
            ):
                of_rim = thing.hollow and width < box.width / 2
                too_deep = width <= RIM_M + RIM_LEAN_M and height < box.top - RIM_DEPTH_M
                if of_rim and (not rims or too_deep):
                    continue
                x, y = (centre + axes @ (along, across)).tolist()
                grasp = Grasp(
                    (x, y, height), FROM_ABOVE, math.remainder(yaw, math.pi), False, width
                )
                yield _Candidate(cost + 30 * (height - heights[0]), grasp, room)


def _slanted(
    from_above: list[_Candidate], thing: Measurement, hand: GripperVolume
) -> Iterator[_Candidate]:
    """Yield the best top grasps of each heading with the hand tilted, to pass under a shelf."""
    corner = hand.tip * math.sin(FROM_THE_SIDE) + hand.half_width * math.cos(FROM_THE_SIDE)
    lowest, own = thing.box.bottom + corner + OVER_SURFACE_M, _few_points(thing)
    if thing.shape == "box" and not thing.hollow and thing.size[2] > TALL_M:
        askew = [math.remainder(c.grasp.yaw - thing.box.pose.yaw, math.pi / 2) for c in from_above]
        from_above = [*itertools.compress(from_above, np.abs(askew) < SQUARE_RAD)]
    ranked = sorted(from_above, key=lambda each: (each.grasp.yaw, each.cost))
    for yaw, alike in itertools.groupby(ranked, lambda each: each.grasp.yaw):
        best = [*itertools.islice(alike, SLANTED_TRIED)]
        for heading in (yaw, wrap(yaw + math.pi)):
            for cost, grasp, room in best:
                position = (*grasp.position[:2], max(grasp.position[2], lowest))
                pose = tool_pose(position, FROM_THE_SIDE, heading)
                opening = min(grasp.width + 2 * min(ROOM_M[0], room / 3), hand.gripper.max_width)
                if hand.finger_clearance((own - position) @ pose[:3, :3], opening) > 0:
                    grasp = replace(grasp, position=position, pitch=FROM_THE_SIDE, yaw=heading)
                    yield _Candidate(cost, grasp, room)
                    break


def _few_points(thing: Measurement) -> Array:
    return thing.points[:: len(thing.points) // 300 + 1]


def _lean(thing: Measurement) -> float:
    """Return a vessel wall's outward lean in radians, from its rim to a fingertip's depth."""
    flat, down = thing.points[:, :2] - thing.box.pose[:2], thing.box.top - thing.points[:, 2]
    bands = [np.abs(down - depth) < PAD_M / 2 for depth in (PAD_M / 2, RIM_DEPTH_M)]
    if min(band.sum() for band in bands) < 4:
        return 0.0
    sides = ConvexHull(flat[bands[0]], qhull_options="QJ").equations
    inside = -(flat @ sides[:, :2].T + sides[:, 2]).max(axis=1)
    run, drop = (np.median(each[bands[1]]) - np.median(each[bands[0]]) for each in (inside, down))
    return math.atan2(run, drop)


def _along_the_wall(thing: Measurement, lean: float, hand: GripperVolume) -> Iterator[_Candidate]:
    """Yield grasps down a leaning wall from each side, one finger inside and one under it."""
    if not UPRIGHT_RAD <= lean < MAX_LEAN_RAD:
        return
    centre, top = _centre_of_mass(thing), thing.box.top - PAD_M / 2
    rim = thing.points[thing.points[:, 2] > top - PAD_M / 2, :2] - centre
    for yaw in np.arange(2 * SIDE_HEADINGS) * math.pi / SIDE_HEADINGS:
        axes = rotation_z(yaw)[:2, :2]
        along, across = (rim @ axes).T
        if (held := (np.abs(across) < 2 * hand.half_width) & (along < 0)).sum() >= 4:
            reach = np.median(along[held]) + INSIDE_M * math.sin(lean)
            x, y = (centre + axes @ (reach, 0)).tolist()
            position, pitch = (x, y, top - INSIDE_M * math.cos(lean)), FROM_ABOVE - lean
            grasp = Grasp(position, pitch, wrap(yaw), False, WALL_M, roll=math.pi / 2)
            yield _Candidate(-reach, grasp, 2 * ROOM_M[0] + hand.thickness)


def _sections(
    local: Array, heights: Array, thing: Measurement, hand: GripperVolume
) -> Iterator[tuple[float, float, float, float, float]]:
    """Yield (along, across, width, room, cost) for each grasp, from the centre of mass."""
    order = np.argsort(local[:, 1])
    (along, across), heights = local[order].T, heights[order]
    if not len(along):
        return
    first, last = math.ceil(along.min() / ALONG_M), math.floor(along.max() / ALONG_M)
    widest = hand.gripper.max_width - SPARE_OPENING_M
    for middle in (ALONG_M * row for row in range(first, last + 1) if abs(row) < 4 or not row % 2):
        slab = np.abs(along - middle) < hand.half_width + ACROSS_M
        u, v, z = along[slab] - middle, across[slab], heights[slab]
        if len(v) < 4:
            continue
        breaks = (np.flatnonzero(np.diff(v) > SLOT_M) + 1).tolist()
        runs = {(0, len(v)), *zip([0, *breaks], [*breaks, len(v)], strict=True)}
        for start, end in sorted(runs):
            trim = (end - start) // 50
            low, high = v[start + trim], v[end - 1 - trim]
            if high - low > widest or end - start < 4:
                continue
            run = slice(start, end)
            halves = [v[run][half] for half in (u[run] < -ALONG_M / 2, u[run] > ALONG_M / 2)]
            if min(map(len, halves)) < 2 or z[run].max() < -PAD_M:
                continue
            # Sides that are not square to the pads make a thing turn, or slip out.
            skew = sum(abs(halves[0][end] - halves[1][end]) for end in (0, -1))
            if skew > MAX_SKEW_M:
                continue
            lever = math.hypot(middle, ACROSS_SHARE * (low + high) / 2)
            cost = (
                25 * lever + 45 * skew + 10 * (high - low) + 40 * max(high - low - 0.75 * widest, 0)
            )
            cost += 60 * max(PAD_M - z[run].max(), 0)
            of_wall = thing.hollow and high - low <= RIM_M + RIM_LEAN_M
            if len(upper := v[run][z[run] > PAD_M]) > 3 and not of_wall:
                cost += 100 * max(high - low - np.ptp(upper) - TAPER_M, 0)
            if thing.size[2] < FLAT_M and np.diff(v[run]).max() > GAP_M:
                cost += 1
            if thing.hollow and end - start < len(v):
                if high - low > RIM_M + RIM_LEAN_M:
                    continue
                cost += 0.4
            room = min(
                low - v[start - 1] if start else math.inf,
                v[end] - high if end < len(v) else math.inf,
            )
            yield middle, (low + high) / 2, float(high - low), float(room), cost


def _from_the_side(thing: Measurement, hand: GripperVolume) -> Iterator[_Candidate]:
    box = thing.box
    height = box.top - box.bottom
    if height < LOWEST_FROM_THE_SIDE_M + 2 * PAD_M:
        return
    level = box.centre[2] + ABOVE_CENTRE * max(height - box.width, 0)
    level = max(level, box.bottom + LOWEST_FROM_THE_SIDE_M)
    band = thing.points[np.abs(thing.points[:, 2] - level) < 2 * hand.half_width, :2]
    centre = _centre_of_mass(thing)
    for yaw in box.pose.yaw + np.arange(SIDE_HEADINGS) * math.pi / SIDE_HEADINGS:
        axes = rotation_z(yaw)[:2, :2]
        along, across = ((band - centre) @ axes).T
        # The fingers may come from either end, and pass all that lies before the middle.
        held = np.abs(along) < hand.half_width
        if held.sum() < 4 or np.ptp(across) > hand.gripper.max_width - 2 * SPARE_OPENING_M:
            continue
        x, y = (centre + axes @ (0, (across.min() + across.max()) / 2)).tolist()
        width, spare = float(np.ptp(across[held])), float(np.ptp(across) - np.ptp(across[held]))
        if spare < SPARE_OPENING_M:
            for heading in (wrap(yaw), wrap(yaw + math.pi)):
                grasp = Grasp((x, y, level), FROM_THE_SIDE, heading, False, width)
                yield _Candidate(30 * spare + width, grasp, math.inf)


def _clear(
    candidates: Iterable[_Candidate],
    most: int,
    thing: Measurement,
    neighbours: Array,
    hand: GripperVolume,
) -> list[Grasp]:
    """Return the best grasps that are free of collisions, with their openings, and no two alike."""
    own, kept = _few_points(thing), list[tuple[float, Grasp]]()
    for cost, grasp, room in sorted(candidates, key=lambda each: each.cost)[:MAX_CHECKED]:
        if len(kept) >= most and cost > kept[most - 1][0]:
            break
        if any(rank <= cost and _alike(grasp, other) for rank, other in kept):
            continue
        pose = tool_pose(grasp.position, grasp.pitch, grasp.yaw, grasp.roll)
        others, itself = ((each - pose[:3, 3]) @ pose[:3, :3] for each in (neighbours, own))
        if min(hand.palm_clearance(itself), hand.palm_clearance(others)) < 2 * CLEAR_M:
            continue
        opening, least = _opening(grasp.width, room, others, hand)
        may_turn = grasp.pitch == FROM_ABOVE and not thing.hollow
        if least < CLEAR_M or (
            may_turn and turns_into(thing.points, neighbours, grasp, hand.half_width)
        ):
            continue
        rank = cost + 60 * max(ROOM_M[1] - least, 0)
        if not any(better <= rank and _alike(grasp, other) for better, other in kept):
            kept = [pair for pair in kept if not _alike(grasp, pair[1])]
            kept = sorted([*kept, (rank, replace(grasp, opening=opening))], key=lambda p: p[0])
    return [grasp for _, grasp in kept[:most]]


def _opening(width: float, room: float, others: Array, hand: GripperVolume) -> tuple[float, float]:
    """Return the opening that leaves the fingers the most clearance, and that clearance."""
    widest = hand.gripper.max_width
    beside = others[np.abs(others[:, 1]) > width / 2 - OWN_SIDE_M]

    def clearance(opening: float) -> float:
        # A finger that comes down inside a cup touches nothing, until it closes on the cup's wall.
        pinches = hand.enclosed(beside, opening).sum() >= PINCHED_POINTS
        return 0.0 if pinches else hand.finger_clearance(others, opening)

    if math.isinf(room) and clearance(widest) > AMPLE_M:
        return widest, (widest - width) / 2
    sides = (min(side, (room - hand.thickness) / 2, (widest - width) / 2) for side in ROOM_M)
    least, side = max((min(s, clearance(width + 2 * s)), s) for s in sides)
    return width + 2 * side, least


def _alike(one: Grasp, other: Grasp) -> bool:
    """Return whether two grasps are nearly the same. From above, a half turn changes nothing."""
    turn = math.remainder(one.yaw - other.yaw, math.pi if one.pitch == FROM_ABOVE else math.tau)
    apart = APART_RAD if one.pitch == FROM_ABOVE else math.pi / SIDE_HEADINGS / 2
    return math.dist(one.position, other.position) < APART_M and abs(turn) < apart
