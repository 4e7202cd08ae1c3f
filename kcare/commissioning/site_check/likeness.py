"""Finding the objects, people and spills that the colour detector would confuse."""

import itertools
from collections.abc import Iterator

import numpy as np

from kcare.commissioning.site_check.problem import SiteProblem
from kcare_core.config.site import SPILL, Appearance, Site, rgb
from kcare_core.geometry import Box, Pose2D
from kcare_core.text.names import choices
from vision_bridge.detectors.color import MIN_PIXELS, ColorDetector
from vision_bridge.detectors.descriptions import SHADES, Descriptions
from vision_bridge.shapes import palette
from vision_bridge.shapes.measurement import Measurement

ALIKE_COST = 0.45
"""The cost of a fit below which one object's description also matches another.

Such a difference is within a camera's error: 15% of a side.
"""


def likeness_problems(site: Site) -> Iterator[SiteProblem]:
    """Yield a problem for each group of entries that look too much alike."""
    looks = {name: item.appearance for name, item in site.objects.items() if item.appearance}
    alone = {
        name: Descriptions(site.model_copy(update={"objects": {name: site.objects[name]}}))
        for name in looks
    }
    seen = {name: _as_measured(look) for name, look in looks.items()}
    for pair in itertools.combinations(looks, 2):
        fits = (alone[one].fits(seen[other]).get(one) for one, other in (pair, pair[::-1]))
        if any(fit and fit.cost < ALIKE_COST for fit in fits):
            why = "nearly the same colour and size, so only the model can tell them apart"
            yield SiteProblem("alike", pair, f"{' and '.join(pair)}: they have {why}")
    yield from _by_color_alone(site, {name: look.color for name, look in looks.items()})


def _by_color_alone(site: Site, things: dict[str, str]) -> Iterator[SiteProblem]:
    """Yield a problem for each person or spill whose colour is not unique.

    They are found by colour alone, even when the vision model is in use.
    """
    sought = {name: person.clothes for name, person in site.people.items() if person.clothes}
    sought[SPILL] = site.spill.color
    detector = ColorDetector(site)
    patches = {
        name: np.full((MIN_PIXELS, MIN_PIXELS, 3), _lit(color), np.uint8)
        for name, color in (sought | things).items()
    }
    for name in sought:
        if others := [n for n in patches if n != name and detector.detect(patches[n], [name])]:
            why = f"the colour by which it is found is also that of {choices(others)}"
            yield SiteProblem("alike", (name, *others), f"{name}: {why}")


def _as_measured(look: Appearance) -> Measurement:
    """Return what a camera with no error would measure of the object, standing upright."""
    depth, width, height = look.size
    return Measurement(
        points=np.empty((0, 3)),
        box=Box(Pose2D(), max(depth, width), min(depth, width), 0, height),
        shape=look.shape,
        hollow=False,
        palette=palette.shades([_lit(look.color)]),
        color="",
        whole=True,
        visible=1.0,
        level=0.0,
    )


def _lit(color: str) -> list[float]:
    return [255 * float(np.median(SHADES)) * channel for channel in rgb(color)]
