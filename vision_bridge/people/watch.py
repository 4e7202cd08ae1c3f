"""Judging the shapes that may be people, and publishing those that are on the floor."""

import math
from collections import deque
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from kcare_core.clustering import clusters
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.percepts import HARMLESS, Detection, Seen
from kcare_core.comms.signals import Places
from kcare_core.config.setup import Setup
from kcare_core.costs import cost_s
from kcare_core.world.rgbd import Frame
from vision_bridge.detectors.chain import Chain
from vision_bridge.people.candidates import SHARP_M, Candidate, CandidateFinder, in_full_view
from vision_bridge.people.verdicts import person_chance
from vision_bridge.shapes.points import PointImage

PERSON, FALLEN, SMALL_FALLEN = 0.5, 0.85, 0.95
"""The least probability of a person, of one on the floor, and of one who shows as a small shape."""
NOBODY, FLAGGED_S, JOINED_M = 0.2, 1.5, 0.3
"""What the monitor has flagged within FLAGGED_S is harmless under the probability NOBODY."""
CURLED_M, LOW_M = 1.1, 0.35
"""No adult fits within this length and height, even curled up.

Such a shape is harmless once all of it has shown, unless the model is sure of a person there.
"""
MAX_JUDGED, MAX_KEPT, KEPT_S = 4, 60, 150.0
"""How many shapes of a frame the model sees. Verdicts outlast the monitor's memory of a shape."""
SAME_M, AGAIN_M, AGAIN_S = 0.25, 0.4, 10.0
"""A shape is judged again once it has changed by SAME_M, or the camera has moved by AGAIN_M."""


@dataclass(frozen=True)
class _Judged:
    stamp: float
    eye: tuple[float, ...]
    shape: Candidate
    chance: float
    wheeled: float
    """The part of `chance` that is for a wheelchair's user, whose wheel may be the low shape."""
    flagged: bool
    """Whether the shape is the monitor's, which may be several things that lie together."""

    @property
    def is_small(self) -> bool:
        box = self.shape.box
        return max(box.depth, box.width) < CURLED_M and box.top < LOW_M

    @property
    def is_person(self) -> bool:
        if self.shape.posture != "fallen":
            return self.chance > PERSON
        chance = self.chance - self.wheeled
        if self.is_small:
            return chance > SMALL_FALLEN and math.dist(self.eye, self.shape.box.centre) < SHARP_M
        return chance > FALLEN

    @property
    def is_harmless(self) -> bool:
        return self.chance < NOBODY if self.flagged else self.shape.whole and self.is_small

    def is_of(self, shape: Candidate) -> bool:
        return bool(self.shape.box.footprint_distance(shape.box.centre) < SAME_M)


class PeopleWatch:
    """Finds the people in the head camera's frames. Without the model, it finds nobody."""

    def __init__(self, bus: Bus, setup: Setup, chain: Chain) -> None:
        self._bus, self._setup, self._chain = bus, setup, chain
        self._judged: list[_Judged] = []
        self._publisher = bus.publisher(ports.FLOOR_SHAPES)
        self._lying = deque[Places](maxlen=1)
        bus.subscribe(ports.LYING, self._lying.append)

    @cached_property
    def _finder(self) -> CandidateFinder:
        return CandidateFinder(self._setup)

    async def look(self, frame: Frame, image: PointImage) -> list[Detection]:
        """Return the people in a frame, each with their posture as the name."""
        shapes = (await self._shapes(image))[:MAX_JUDGED]
        judged = [await self._judge(frame, image, shape) for shape in shapes]
        await self._judge_flagged(frame, image)
        return [j.shape.detection(j.shape.posture, j.chance) for j in judged if j.is_person]

    async def watch_floor(self, frame: Frame, image: PointImage) -> None:
        """Judge one shape on the floor that is new, or that shows from a new side."""
        for shape in await self._shapes(image):
            if shape.posture == "fallen" and not self._is_known(shape, image, frame.stamp):
                await self._judge(frame, image, shape)
                return
        await self._judge_flagged(frame, image)

    async def _judge_flagged(self, frame: Frame, image: PointImage) -> None:
        for lying in [each for each in self._lying if frame.stamp - each.stamp < FLAGGED_S]:
            groups = clusters(np.insert(lying.points, 2, 0, axis=1), JOINED_M, 2)
            for shape in filter(None, (in_full_view(image, lying.points[g]) for g in groups)):
                if self._chain.namer and not self._is_known(shape, image, frame.stamp, True):
                    await self._judge(frame, image, shape, flagged=True)
                    return

    async def _shapes(self, image: PointImage) -> list[Candidate]:
        if not self._chain.namer or self._setup.is_touring:  # With no map, all is unexplained.
            return []
        return await self._bus.offload(lambda: self._finder.find(image), 0.0, quick=True)

    def _is_known(
        self, shape: Candidate, image: PointImage, now: float, flagged: bool = False
    ) -> bool:
        return any(
            now - each.stamp < AGAIN_S
            and math.dist(each.eye, image.eye) < AGAIN_M
            and math.dist(each.shape.box.centre, shape.box.centre) < SAME_M
            and each.flagged == flagged
            and each.shape.whole >= shape.whole
            for each in self._judged
        )

    async def _judge(
        self, frame: Frame, image: PointImage, shape: Candidate, flagged: bool = False
    ) -> _Judged:
        assert self._chain.namer
        judging = partial(person_chance, self._chain.namer.model, shape.picture)
        chance, wheeled = await self._bus.offload(judging, cost_s("embed_image"))
        judged = _Judged(frame.stamp, (*image.eye,), shape, chance, wheeled, flagged)
        if shape.posture == "fallen":
            kept = [each for each in self._judged if frame.stamp - each.stamp < KEPT_S]
            self._judged = [*kept[1 - MAX_KEPT :], judged]
            found = [shape.detection("fallen", chance)] * judged.is_person + self._harmless()
            self._publisher.publish(Seen(frame.stamp, "head", frame.base, (), tuple(found)))
        return judged

    def _harmless(self) -> list[Detection]:
        fallen = [j for j in self._judged if j.is_person or (j.chance > PERSON and not j.is_small)]
        return [
            each.shape.detection(HARMLESS, 1 - each.chance)
            for each in self._judged
            if each.is_harmless and not any(other.is_of(each.shape) for other in fallen)
        ]
