"""Noticing a fire on a surface: colour finds what may be flames, and the model decides."""

import math
from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.comms.messages import INCIDENT
from kcare_core.config.site import Site
from kcare_core.costs import cost_s
from kcare_core.geometry import Array
from vision_bridge.detectors.naming import SURE, Namer
from vision_bridge.recent_places import RecentPlaces
from vision_bridge.shapes.points import PointImage

FIRES = ("fire", "pan on fire")
LEAST_RED, MOST_BLUE = 140, 0.45
"""A flame's pixel has at least this much red, and at most this share of it in blue."""
ORANGE, YELLOW, BOTH_SHARE = 0.55, 0.7, 0.08
"""Flames have BOTH_SHARE of pixels with less green for their red than ORANGE, and over YELLOW."""
LEAST_M, AROUND_M, MARGIN = 0.12, 0.15, 1.7
"""The least height of flames, which a candle's is not, and how far beside a surface they count."""
SAME_M, REPORTED_S, DISMISSED_S = 0.2, 120.0, 5.0
"""Nothing within SAME_M of a fire is judged for REPORTED_S, or of another patch for DISMISSED_S."""
FOOT_PIXELS, SUNK_M = 3, 0.03
"""Flames give no depth, so a patch is located by this many rows on each side of its lower edge.

What burns may be seen SUNK_M below the top of its surface.
"""


class FireWatch:
    """Alerts a carer to flames that a look at a surface shows."""

    def __init__(self, bus: Bus, site: Site, alerts: AlertClient) -> None:
        self._bus, self._site, self._alerts = bus, site, alerts
        self._judged = RecentPlaces(SAME_M)

    async def check(self, image: PointImage, namer: Namer) -> None:
        now = self._bus.now()
        for foot, picture in await self._bus.offload(lambda: [*fiery_patches(image)], 0.0):
            if not (place := self._surface_under(foot)) or self._judged.has(foot, now):
                continue
            burns = await self._bus.offload(partial(is_fire, namer, picture), cost_s("embed_image"))
            self._judged.add(foot, now + (REPORTED_S if burns else DISMISSED_S))
            if burns:
                text = f"The robot sees flames on the {place}. Something may be on fire."
                self._alerts.start(text, INCIDENT)

    def _surface_under(self, point: Array) -> str:
        site = self._site
        boxes = {name: site.box(name) for name in site.places if site.kind(name) == "surface"}
        over = (
            name
            for name, box in boxes.items()
            if box.footprint_distance(point) < AROUND_M and point[2] > box.top - SUNK_M
        )
        return next(over, "")


def fiery_patches(image: PointImage) -> Iterator[tuple[Array, Array]]:
    """Yield the foot, in the map, and a square picture of each tall orange and yellow patch."""
    red, green, blue = cv2.split(np.ascontiguousarray(image.color))
    warm = (red > LEAST_RED) & (green <= red) & (blue < MOST_BLUE * red)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(warm.astype(np.uint8))
    least_pixels = LEAST_M * image.focal[1] / np.nanmax(image.depth, initial=1.0)
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_HEIGHT] > least_pixels) + 1:
        (left, top, width, height, _), patch = stats[label], labels == label
        greens, lowest = green[patch] / red[patch], top + height
        points = image.points[max(lowest - FOOT_PIXELS, 0) : lowest + FOOT_PIXELS]
        points = points[:, left : left + width].reshape(-1, 3)
        points = points[np.isfinite(points[:, 2])]
        if not len(points) or min((greens < ORANGE).mean(), (greens > YELLOW).mean()) < BOTH_SHARE:
            continue
        foot = points[np.linalg.norm(points - image.eye, axis=1).argsort()[len(points) // 4]]
        if height * math.dist(foot, image.eye) / image.focal[1] > LEAST_M:
            side = int(MARGIN * max(width, height) * image.stride)
            centre = (left + width / 2) * image.stride, (top + height / 2) * image.stride
            yield foot, cv2.getRectSubPix(image.full_color, (side, side), centre)


def is_fire(namer: Namer, picture: Array) -> bool:
    """Return whether the model takes a square picture for fire, rather than for a common thing."""
    views = [namer.model.image(picture)]
    return any(namer.guess(name, (), views).chance > SURE for name in FIRES)
