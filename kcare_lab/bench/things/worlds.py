"""Random worlds for the things benchmark: a cluttered surface under varied light."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.site import Site
from kcare_core.home.hazards import person_at
from kcare_lab.bench.things.objects import BenchObject

THINGS = (5, 7)
"""The least and the greatest number of things on the surface."""
TARGET_WITHIN_M, OTHERS_WITHIN_M = 0.38, 2.0
"""How far from the front edge the target and the other things may be. The arm reaches 0.45 m."""
LYING, TOUCHING = 0.3, 0.25
LIGHT_COLORS = ("#ffffff", "#fff0d8", "#ffe2b8", "#e4eeff")


@dataclass(frozen=True)
class EpisodeWorld:
    """One episode's world, with the object that is asked for and whether it is there."""

    wanted: BenchObject
    present: bool
    place: str
    world: dict[str, Any]
    """The contents of a world file, in which each thing is named by its category."""


def scenario(
    site: Site,
    wanted: BenchObject,
    present: bool,
    pool: Sequence[BenchObject],
    opening: float,
    rng: np.random.Generator,
) -> EpisodeWorld:
    """Draw an episode's world, in which no other thing could go by the wanted one's name."""
    surfaces = [n for n, p in site.places.items() if p.kind == "surface" and not p.rests_on]
    surfaces = [name for name in surfaces if not person_at(site, name)]  # Skip those in reach.
    if not surfaces:
        raise ConfigError(f"{site.path}: the site has no surface")
    areas = np.array([site.box(name).depth * site.box(name).width for name in surfaces])
    place = str(rng.choice(surfaces, p=areas**0.5 / (areas**0.5).sum()))
    chosen, count = (
        {wanted.category: wanted} if present else {},
        rng.integers(THINGS[0], THINGS[1] + 1),
    )
    for index in rng.permutation(len(pool)):
        if len(chosen) < count and not may_be_called(pool[index], wanted.category):
            chosen.setdefault(pool[index].category, pool[index])
    if len(chosen) < THINGS[0]:
        raise ConfigError(f"the objects are of fewer than {THINGS[0] + 1} kinds")
    things: dict[str, Any] = {}
    for name, bench_object in chosen.items():
        lying = bench_object.may_lie and rng.random() < LYING
        if bench_object is wanted and not bench_object.fits(opening, lying):
            lying = not lying
        within = TARGET_WITHIN_M if bench_object is wanted else OTHERS_WITHIN_M
        entry = bench_object.entry(bool(lying)) | {"at": place, "within": within}
        if things and rng.random() < TOUCHING:
            entry["touches"] = str(rng.choice(list(things)))
        things[name] = entry
    textures = {name: "wood" for name in ("floor", *surfaces) if rng.random() < 0.6}
    world = {"version": 1, "ceiling": 2.5, "textures": textures, "things": things}
    return EpisodeWorld(wanted, present, place, world | _lighting(rng))


def may_be_called(bench_object: BenchObject, name: str) -> bool:
    """Return whether the object would be a fair answer to the name, as a mug is for a cup."""
    kinds = {bench_object.category, name}
    return len(kinds) == 1 or kinds == {"cup", "mug"} or bench_object.category.endswith(f" {name}")


def _lighting(rng: np.random.Generator) -> dict[str, Any]:
    lights = [
        {
            "direction": [*rng.uniform(-1, 1, 2).tolist(), float(rng.uniform(0.3, 1))],
            "brightness": float(rng.uniform(0.1, 0.45)),
            "color": str(rng.choice(LIGHT_COLORS)),
        }
        for _ in range(rng.integers(1, 3))
    ]
    return {"ambient": float(rng.uniform(0.25, 0.6)), "lights": lights}
