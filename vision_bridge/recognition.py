"""Which thing has which name: by a person's answer, the site's description, or the model."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from kcare_core.comms.percepts import Example
from kcare_core.config.site import Site
from kcare_core.geometry import Array
from kcare_core.home.medicine import restricted
from kcare_core.home.unlisted import MINE
from vision_bridge.detectors.descriptions import Descriptions
from vision_bridge.detectors.naming import (
    DOUBTFUL,
    SURE,
    SURE_FROM_AFAR,
    Namer,
    Size,
    remembered_answer,
)
from vision_bridge.detectors.port import Region
from vision_bridge.shapes.measurement import Measurement
from vision_bridge.shapes.points import PointImage
from vision_bridge.shapes.segments import Segment
from vision_bridge.tracking.tracks import Track, TrackView

RIVAL, STILL_SURE = 0.3, 0.25
HAZARD = 0.05
"""With this chance that a thing is a blade, a medicine or a chemical instead, a person is asked."""
UNHIDDEN = 0.8
UNLIKE_ITS_DESCRIPTION = 0.05
"""The probability that an object needs to stay a candidate despite not fitting its description."""
COVERED = 0.6
"""A detector's region names a thing if it holds this share of its pixels."""


class NameMatch(NamedTuple):
    """How well a name fits an object, and whether the robot may act on it without asking."""

    score: float
    """The strength of the match, from 0 to 1."""
    sure: bool
    upright: bool = True
    marginal: bool = False
    """Whether it is sure only so long as no other thing comes near its score."""


class Recognition:
    """Decides whether a tracked object has a name, from answers, descriptions and the model."""

    def __init__(self, site: Site, descriptions: Descriptions) -> None:
        self._site, self._descriptions = site, descriptions
        self.examples: Sequence[Example] = ()
        self._restricted = restricted(site)

    def views_due(
        self, tracks: Sequence[Track], names: Sequence[str], namer: Namer
    ) -> list[TrackView]:
        """Return the views that the model should embed next, to look for these names.

        It sees every object once, and again only while the object may be what is looked for.
        """
        fits = [self._descriptions.fits(track.thing) for track in tracks]
        open_names = [name for name in names if not any(name in each for each in fits)]
        due = []
        for track, fit in zip(tracks, fits, strict=True):
            fresh = [view for view in track.views if view.embedding is None]
            if len(fresh) == len(track.views):
                due += fresh[:1] if open_names or set(fit) & set(names) else []
            elif fresh and any(self._by_model(track, n, namer, DOUBTFUL) for n in open_names):
                due += fresh
        return due

    def name(self, track: Track, name: str, namer: Namer | None) -> NameMatch | None:
        """Return how well a name fits an object, or None if it does not."""
        fits = self._descriptions.fits(track.thing)
        views = track.embeddings
        answer = track.answers.get(name)
        if answer is None and namer and views:
            examples = (each for each in self.examples if each.model == namer.model.name)
            answer = remembered_answer(name, views, examples)
        if name not in self._restricted and self._is_restricted(track, namer):
            return None  # Asking for a medicine by another name must not bypass its rules.
        if answer is not None:
            return NameMatch(1.0, True) if answer else None
        if fit := fits.get(name):
            return NameMatch(
                max(1 - fit.cost / 6, SURE), self._agrees(track, name, fits, namer), fit.upright
            )
        if not (naming := self._by_model(track, name, namer, DOUBTFUL)):
            return None
        described = name in self._descriptions.palettes
        if described and (fits or naming.score < UNLIKE_ITS_DESCRIPTION):
            return None
        return (
            naming._replace(sure=False, score=naming.score / 2)
            if described or name.startswith(MINE)
            else naming
        )

    def chance(self, track: Track, name: str, namer: Namer) -> float:
        """Return a name's score for an object, or 0 if it does not fit."""
        naming = self.name(track, name, namer)
        return naming.score if naming else 0.0

    def chance_of_view(self, name: str, view: Array, size: Size, namer: Namer) -> float:
        """Return a name's score for one embedded view, as of a remembered thing."""
        examples = (each for each in self.examples if each.model == namer.model.name)
        if (answer := remembered_answer(name, [view], examples)) is not None:
            return float(answer)
        return namer.guess(name, self._site.item(name).aliases, [view], size).chance

    def is_settled(self, track: Track) -> bool:
        """Return whether the site or a person has said what an object is.

        Such an object is not regrouped, as a part of a medicine must keep the medicine's rules.
        """
        return bool(self._descriptions.fits(track.thing)) or any(track.answers.values())

    def name_by_detector(self, track: Track, name: str, score: float | None) -> NameMatch | None:
        """Return how well a name fits, given another detector's score (None if not found)."""
        if name not in self._restricted and self._is_restricted(track, None):
            return None
        if name in track.answers:
            return NameMatch(1.0, True) if track.answers[name] else None
        return None if score is None else NameMatch(score, not name.startswith(MINE))

    def described(self, track: Track) -> str:
        """Return the one site object whose description fits a track, or ""."""
        fits = self._descriptions.fits(track.thing)
        return next(iter(fits)) if len(fits) == 1 else ""

    def _agrees(self, track: Track, name: str, fits: Collection[str], namer: Namer | None) -> bool:
        """Whether nothing speaks against a description that fits."""
        rivals = [other for other in fits if other != name and self._usually_near(track, other)]
        if rivals and not self._usually_near(track, name):
            return False
        if rivals:
            naming = self._by_model(track, name, namer, SURE)
            return bool(naming) and not any(self._by_model(track, r, namer, SURE) for r in rivals)
        return True

    def _usually_near(self, track: Track, name: str) -> bool:
        at = self._site.item(name).at
        return not at or bool(self._site.box(at).footprint_distance(track.thing.box.centre) < 0.5)

    def _is_restricted(self, track: Track, namer: Namer | None) -> bool:
        fits = self._descriptions.fits(track.thing)
        return any(
            name in fits
            if name in self._descriptions.palettes
            else self._by_model(track, name, namer, SURE)
            for name in self._restricted
        )

    def _by_model(
        self, track: Track, name: str, namer: Namer | None, least: float
    ) -> NameMatch | None:
        views = track.embeddings
        if not (namer and views):
            return None
        guess = namer.guess(name, self._site.item(name).aliases, views, size_of(track.thing))
        close = any(view.close and view.embedding is not None for view in track.views)
        accepted = name in track.accepted
        needed = STILL_SURE if accepted else SURE if close else SURE_FROM_AFAR
        sure = guess.chance >= needed and guess.hazard < HAZARD * (1 + accepted)
        naming = NameMatch(
            guess.chance, sure, marginal=guess.chance < SURE_FROM_AFAR and not accepted
        )
        return naming if guess.chance >= least else None


def size_of(thing: Measurement) -> Size:
    """Return an object's longest side, and whether all of that length was seen."""
    return Size(max(thing.size), thing.whole and thing.visible > UNHIDDEN and not thing.slender)


def demote_if_rivalled(naming: NameMatch, others: Iterable[NameMatch]) -> NameMatch:
    """Return a naming, made unsure if it is marginal and another object scores near it."""
    rivalled = naming.marginal and any(other.score > RIVAL * naming.score for other in others)
    return naming._replace(sure=False) if rivalled else naming


def covering(image: PointImage, segment: Segment, regions: Sequence[Region]) -> list[Region]:
    """Return the detector's regions that hold most of a segment's pixels."""
    stride = image.stride
    return [
        region
        for region in regions
        if np.mean(region.mask[::stride, ::stride].ravel()[segment.pixels]) > COVERED
    ]
