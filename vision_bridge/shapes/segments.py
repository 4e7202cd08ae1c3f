"""The pixels of each thing that stands on a surface."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from kcare_core.clustering import clusters
from kcare_core.geometry import Array, Box
from vision_bridge.shapes import palette
from vision_bridge.shapes.points import FILL_COLOR, PointImage, noise_of
from vision_bridge.shapes.splitting import FLAT_M, GROUNDED_M, HOLE_M, touching_things
from vision_bridge.shapes.surfaces import RANGE_M, RIM_M, Surface

RAISED_M, ROUGHNESSES = 0.003, 4.0
"""A point is raised if it is above its surface by RAISED_M and about ROUGHNESSES deviations."""
HIGHEST_M, LONGEST_M, SMALLEST_M = 0.45, 0.5, 0.018
BEYOND_M, EDGE_M, WALLED_M = 0.02, 0.008, 0.02
"""Margins at a surface's outline: for an overhang, for its own side, and for a drawer's wall."""
TRAY_M = 0.06
GAP_M, GAP_PIXELS, LEAST_PIXELS = 0.009, 3.5, 12
PIECE_SHARE, PIECE_M, PIECE_GAP_M, PIECE_ALIKE = 0.15, 0.04, 0.04, 0.7
NEAR_PIXELS, BRIDGED = 24, 0.75
ENCLOSED = 0.8
"""The share of a vessel's floor that must be seen within its walls."""
CAPPED, SAMPLES = 0.4, 400
"""CAPPED is the share of a cap that must lie within the outline of its bottle's shoulders."""
STANDS_OUT = 0.2
"""How far a flat object's shade must be from its surface's usual shades to be detected."""
HALO_ROUGHNESS = 1.3
"""A camera whose surfaces are this much rougher than the best also gives things a halo."""
PLAIN, HALO_RAD = 0.04, 0.02
"""A halo pixel is within PLAIN of its surface's shades, and within HALO_RAD of an object's edge."""


@dataclass(frozen=True)
class Segment:
    """The pixels of one object, and the height of the surface that it stands on."""

    pixels: Array
    """Indices into the flattened image."""
    level: float
    """The height of the surface under it."""


def find_segments(
    image: PointImage,
    surfaces: Sequence[Surface],
    solids: Sequence[Box] = (),
    masks: Sequence[Array] = (),
) -> list[Segment]:
    """Return a segment for each object that stands on one of the surfaces.

    Points inside `solids`, such as walls, are ignored. A detector's `masks` each hold at most one
    object.
    """
    points, depth = image.points.reshape(-1, 3), image.depth.ravel()
    chosen, levels, raised, plain = _foreground(image, surfaces)
    for box in solids if len(chosen) else ():
        if box.footprint_distance(image.eye) < RANGE_M:
            chosen = chosen[~box.contains(points[chosen])]
    chosen = chosen[~image.on_robot(points[chosen])]
    owners = np.zeros(len(chosen), int)
    for number, mask in enumerate(masks, 1):
        owners[mask[:: image.stride, :: image.stride].ravel()[chosen] & (owners == 0)] = number

    segments = []
    for owner in np.unique(owners):
        owned = chosen[owners == owner]
        gap = max(GAP_M, GAP_PIXELS * float(np.median(depth[owned]) / image.focal[0]))
        for group in _joined(image, [owned[each] for each in clusters(points[owned], gap, 4)]):
            level = float(np.median(levels[group]))
            group = _without_halo(image, group, plain[group], level, float(raised[group].max()))
            parts = [group] if len(group) >= LEAST_PIXELS else []
            if parts and not owner:
                parts = touching_things(image, group, level)
            segments += [Segment(part, float(np.median(levels[part]))) for part in parts]
    things = [each for each in segments if _is_thing(points[each.pixels], each.level)]
    return _merge_rims_and_caps(points, things)


def _joined(image: PointImage, groups: list[Array]) -> list[Array]:
    """Merge groups that are pieces of one object, as a thin rim or stalk has little depth data."""
    labels = np.zeros(image.depth.shape, int)
    groups = sorted(groups, key=len)
    for number, group in enumerate(groups, 1):
        labels.flat[group] = number
    for index in range(len(groups)):
        if not len(group := groups[index]):
            continue
        rows, columns = np.divmod(group, image.depth.shape[1])
        near = labels[
            max(rows.min() - NEAR_PIXELS, 0) : rows.max() + NEAR_PIXELS,
            max(columns.min() - NEAR_PIXELS, 0) : columns.max() + NEAR_PIXELS,
        ]
        for other in np.unique(near)[::-1] - 1:
            if other > index and _is_piece(image, group, groups[other]):
                groups[other], groups[index] = np.append(groups[other], group), group[:0]
                labels.flat[group] = other + 1
                break
    return [np.sort(group) for group in groups if len(group) >= LEAST_PIXELS]


def _is_piece(image: PointImage, piece: Array, whole: Array) -> bool:
    few = [each[:: len(each) // SAMPLES + 1] for each in (piece, whole)]
    some, others = (image.points.reshape(-1, 3)[each] for each in few)
    gaps = cdist(some, others)
    if (gap := gaps.min()) > HOLE_M:
        return False
    ends = [each[gaps.min(axis=1 - side) < gap + GAP_M] for side, each in enumerate(few)]
    if np.ptp(np.append(some[:, 2], others[:, 2])) < FLAT_M and _bridged(image, ends):
        return True
    colors = image.color.reshape(-1, 3)
    alike = palette.likeness(*(palette.palette_of(colors[each]) for each in (piece, whole)))
    if len(piece) < PIECE_SHARE * len(whole) and np.ptp(some, axis=0).max() < PIECE_M:
        return bool(gap < PIECE_GAP_M / 2)
    level = abs(some[:, 2].max() - others[:, 2].max()) < PIECE_GAP_M / 3
    return bool(gap < PIECE_GAP_M and level and alike > PIECE_ALIKE)


def _bridged(image: PointImage, ends: list[Array]) -> bool:
    """Whether two patches' colours go on between them, as those of a blade with no depth do."""
    colors = [np.median(image.color.reshape(-1, 3)[end], axis=0) for end in ends]
    first, last = (np.mean(np.divmod(end, image.depth.shape[1]), axis=1) for end in ends)
    rows, columns = np.rint(np.linspace(first, last, NEAR_PIXELS)).astype(int).T
    own = cdist(image.color[rows, columns], colors, "cityblock").min(axis=1) < FILL_COLOR
    return bool(own.mean() > BRIDGED)


def _merge_rims_and_caps(points: Array, segments: list[Segment]) -> list[Segment]:
    """Merge a rim with its vessel's floor, and a cap with its bottle.

    From straight above, no wall is seen to join them.
    """
    raised = [
        s for s in segments if np.quantile(points[s.pixels, 2], 0.01) > s.level + GROUNDED_M / 2
    ]
    for lower, upper in itertools.product(segments, raised):
        below, above = (points[s.pixels[:: len(s.pixels) // SAMPLES + 1]] for s in (lower, upper))
        if _is_floor(below, above) or _is_cap(above, below):
            both = Segment(np.union1d(lower.pixels, upper.pixels), upper.level)
            others = [each for each in segments if each is not lower and each is not upper]
            return _merge_rims_and_caps(points, [both, *others])
    return segments


def _is_cap(cap: Array, body: Array) -> bool:
    """Whether high points lie over the outline of lower ones, or are ringed by them."""
    if np.median(cap[:, 2]) < np.quantile(body[:, 2], 0.95):
        return False
    inner, outer = (
        cv2.convexHull((1000 * (each[:, :2] - cap[0, :2])).astype(np.float32))
        for each in (cap, body)
    )
    return bool(cv2.intersectConvexConvex(inner, outer)[0] > CAPPED * cv2.contourArea(inner))


def _is_floor(floor: Array, walls: Array) -> bool:
    """Whether low points lie within others that do not come down to them."""
    if np.quantile(walls[:, 2], 0.01) < np.median(floor[:, 2]) + GROUNDED_M / 2:
        return False
    if np.quantile(floor[:, 2], 0.9) > floor[:, 2].min() + GROUNDED_M:
        return False
    outline = cv2.convexHull((1000 * (walls[:, :2] - walls[0, :2])).astype(np.float32))
    spots = (1000 * (floor[:, :2] - walls[0, :2])).tolist()
    return bool(np.mean([cv2.pointPolygonTest(outline, xy, False) >= 0 for xy in spots]) > ENCLOSED)


def _is_thing(points: Array, level: float) -> bool:
    """Return whether points have the size of an object, and are not a sliver in the air.

    Such a sliver is the camera's error at some edge, or a glimpse of a hidden object.
    """
    spreads = np.sqrt(12 * np.abs(np.linalg.eigvalsh(np.cov(points.T))))
    sliver = spreads[1] < SMALLEST_M and points[:, 2].min() > level + GROUNDED_M
    return SMALLEST_M < np.ptp(points, axis=0).max() < LONGEST_M and not sliver


def _without_halo(
    image: PointImage, pixels: Array, plain: Array, level: float, raised: float
) -> Array:
    """Return an object's pixels without the surface around it to which stereo gave its depth.

    `plain` marks the pixels that have the surface's colour.
    """
    heights = image.points.reshape(-1, 3)[pixels, 2] - level
    if plain.mean() > 0.7:
        return pixels if heights.max() > 2 * raised else pixels[:0]
    if raised < HALO_ROUGHNESS * RAISED_M:
        return pixels
    rows, columns = np.divmod(pixels, image.depth.shape[1])
    mask = np.zeros((np.ptp(rows) + 3, np.ptp(columns) + 3), np.uint8)
    mask[(inside := (rows - rows.min() + 1, columns - columns.min() + 1))] = 1
    rim = cv2.distanceTransform(mask, cv2.DIST_L2, 3)[inside] < HALO_RAD * image.focal[0]
    return pixels[~(plain & (rim | (heights < 2 * raised)))]


def _foreground(
    image: PointImage, surfaces: Sequence[Surface]
) -> tuple[Array, Array, Array, Array]:
    """Return the indices of the pixels that stand on a surface, and three arrays over all pixels.

    These are the surface's height, the height from which a pixel counts as raised, and whether it
    has the surface's colour.
    """
    points, depth = image.points.reshape(-1, 3), image.depth.ravel()
    (chosen, plain), (levels, limits) = (
        np.zeros((2, len(points)), bool),
        np.zeros((2, len(points)), np.float32),
    )
    colors, noise = cv2.blur(image.color, (2, 2)).reshape(-1, 3), noise_of(depth)
    for surface in surfaces:
        heights = surface.heights(points)
        raised = RAISED_M + max(ROUGHNESSES * surface.roughness - 1, 0) * noise
        flat = np.abs(heights) <= raised
        above = (heights > raised) & (heights < HIGHEST_M) & (depth < RANGE_M)
        sample = np.flatnonzero(flat)[:: flat.sum() // 1000 + 1]
        if not len(sample := sample[surface.outside(points[sample]) < 0]):
            continue
        usual, common = _usual_colors(colors[sample])
        # The sides of a tray on a table are no thing, but what is on the shelf below is.
        thick = surface.hint.box.top - surface.hint.box.bottom if surface.hint else TRAY_M
        earlier = np.flatnonzero(chosen & (heights <= raised) & (heights > -thick - EDGE_M))
        alike = palette.distances(palette.shades(colors[earlier]), common) < palette.ALIKE
        chosen[earlier[surface.outside(points[earlier]) < np.where(alike, RIM_M, EDGE_M)]] = False
        found = np.flatnonzero(above | _unlike(image, colors, flat & ~chosen, usual, common))
        outside, hint = surface.outside(points[found]), surface.hint
        over = outside < (-WALLED_M if hint and hint.walled else BEYOND_M)
        if hint and not hint.walled:
            over |= hint.box.footprint_distance(points[found]) < -BEYOND_M
        over &= above[found] | (outside < -BEYOND_M)
        # What stands beside a tray, and leans over it, still stands on the table.
        new = found[over & (~chosen[found] | (outside < 0))]
        chosen[new], levels[new], limits[new] = True, points[new, 2] - heights[new], raised[new]
        plain[new] = palette.distances(palette.shades(colors[new]), common) < PLAIN
    return np.flatnonzero(chosen), levels, limits, plain


def _usual_colors(sample: Array) -> tuple[Array, Array]:
    """Return a surface's median colour, and a palette of the shades that most of it has."""
    usual, shades = np.median(sample, axis=0), palette.shades(sample)
    apart = palette.distances(shades, palette.shades([usual]))
    common = shades[apart <= np.quantile(apart, 0.8)]
    return usual, common[:: len(common) // palette.SAMPLES + 1]


def _unlike(image: PointImage, colors: Array, flat: Array, usual: Array, common: Array) -> Array:
    """Return which `flat` pixels differ in colour from their surface, as a sheet of paper does."""
    off = cv2.transform(cv2.absdiff(colors[:, None], (*usual.tolist(), 0)), np.ones((1, 3)))
    odd, unlike = np.flatnonzero(flat & (off.ravel() > 45)), np.zeros(image.depth.shape, np.uint8)
    unlike.flat[odd[palette.distances(palette.shades(colors[odd]), common) > STANDS_OUT]] = 1
    side = np.ones((2, 2), np.uint8)
    return (cv2.dilate(cv2.erode(unlike, side), side, anchor=(0, 0)).ravel() > 0) & flat
