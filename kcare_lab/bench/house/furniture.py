"""Furniture for generated flats, with legs, backs and boards. Each piece faces along its x."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

WOODS = ("#b99a76", "#8a6642", "#d8c3a0", "#6b4a2f", "#e6e2da")
CLOTHS = ("#7d8590", "#9a7f6c", "#6d7690", "#b0a28c", "#8c6668")
LINEN, STEEL, BLACK = "#eceae4", "#b9bcc0", "#26262a"


@dataclass(frozen=True)
class Part:
    """A box, or an upright cylinder that is as wide as it is deep."""

    size: tuple[float, float, float]
    x: float
    y: float
    bottom: float
    color: str
    round: bool = False


Parts = list[Part]
Rng = np.random.Generator


def extent(parts: Parts) -> tuple[float, float]:
    """Return the depth and the width of a piece, around its origin."""
    depth, width = np.max([np.abs((p.x, p.y)) * 2 + p.size[:2] for p in parts], axis=0).tolist()
    return depth, width


def _pick(rng: Rng, colors: tuple[str, ...]) -> str:
    return str(rng.choice(colors))


def _legs(
    depth: float, width: float, height: float, thick: float, inset: float, color: str
) -> Parts:
    return [
        Part((thick, thick, height), x * (depth / 2 - inset), y * (width / 2 - inset), 0, color)
        for x, y in itertools.product((-1, 1), repeat=2)
    ]


def _table(rng: Rng, low: tuple[float, ...], high: tuple[float, ...]) -> Parts:
    (depth, width, height), wood = rng.uniform(low, high), _pick(rng, WOODS)
    return [
        Part((depth, width, 0.03), 0, 0, height - 0.03, wood),
        Part((depth - 0.1, width - 0.1, 0.06), 0, 0, height - 0.09, wood),
        *_legs(depth, width, height - 0.03, rng.uniform(0.03, 0.06), 0.07, wood),
    ]


def _side_table(rng: Rng) -> Parts:
    (side, height), wood = rng.uniform((0.42, 0.55), (0.52, 0.68)), _pick(rng, WOODS)
    return [
        Part((side, side, 0.025), 0, 0, height - 0.025, wood, True),
        Part((0.05, 0.05, height - 0.025), 0, 0, 0, wood, True),
        Part((0.3, 0.3, 0.025), 0, 0, 0, wood, True),
    ]


def _chair(rng: Rng) -> Parts:
    wood = _pick(rng, WOODS)
    return [
        Part((0.42, 0.42, 0.04), 0, 0, 0.42, _pick(rng, CLOTHS)),
        *_legs(0.42, 0.42, 0.42, 0.03, 0.02, wood),
        *(Part((0.03, 0.03, 0.44), -0.19, y, 0.46, wood) for y in (-0.19, 0.19)),
        *(Part((0.02, 0.38, 0.09), -0.19, 0, z, wood) for z in (0.62, 0.8)),
    ]


def _sofa(rng: Rng) -> Parts:
    (depth, width), cloth = rng.uniform((0.8, 1.5), (0.92, 2.0)), _pick(rng, CLOTHS)
    return [
        *_legs(depth, width, 0.1, 0.05, 0.06, BLACK),
        Part((depth, width, 0.34), 0, 0, 0.1, cloth),
        Part((0.22, width, 0.42), 0.11 - depth / 2, 0, 0.44, cloth),
        *(Part((depth, 0.16, 0.18), 0, y * (width / 2 - 0.08), 0.44, cloth) for y in (-1, 1)),
    ]


def _bed(rng: Rng) -> Parts:
    (width, height), wood = rng.uniform((0.95, 0.48), (1.4, 0.6)), _pick(rng, WOODS)
    return [
        *_legs(2.0, width, 0.25, 0.06, 0.05, wood),
        Part((2.0, width, 0.1), 0, 0, 0.25, wood),
        Part((1.94, width - 0.04, height - 0.35), 0.01, 0, 0.35, _pick(rng, CLOTHS)),
        Part((0.04, width, 0.65), -0.98, 0, 0.35, wood),
        Part((0.4, 0.65, 0.1), -0.7, 0, height, LINEN),
    ]


def _chest(rng: Rng, low: tuple[float, ...], high: tuple[float, ...]) -> Parts:
    (depth, width, height), wood = rng.uniform(low, high), _pick(rng, WOODS)
    knobs = np.arange(height - 0.12, 0.15, -0.22)
    return [
        Part((depth, width, 0.025), 0, 0, height - 0.025, wood),
        Part((depth - 0.04, width - 0.03, height - 0.025), -0.01, 0, 0, wood),
        *(Part((0.03, 0.03, 0.03), depth / 2 - 0.015, 0, z, STEEL) for z in knobs),
    ]


def _tv_stand(rng: Rng) -> Parts:
    parts = _chest(rng, (0.42, 1.1, 0.45), (0.5, 1.4, 0.58))
    top, back = parts[0].bottom + parts[0].size[2], 0.06 - parts[0].size[0] / 2
    stand = Part((0.06, 0.2, 0.08), back, 0, top, BLACK)
    return [*parts, stand, Part((0.04, 0.85, 0.5), back, 0, top + 0.08, BLACK)]


def _shelf(rng: Rng) -> Parts:
    (depth, width, gap), wood = rng.uniform((0.32, 0.8, 0.38), (0.4, 1.0, 0.44)), _pick(rng, WOODS)
    levels = 0.06 + gap * np.arange(rng.integers(3, 6))
    height = levels[-1] + 0.02
    return [
        *(Part((depth, width - 0.04, 0.02), 0, 0, z, wood) for z in levels),
        *(Part((depth, 0.02, height), 0, y * (width / 2 - 0.01), 0, wood) for y in (-1, 1)),
        Part((0.01, width, height), 0.005 - depth / 2, 0, 0, wood),
    ]


def _counter(rng: Rng) -> Parts:
    (width, height), wood = rng.uniform((1.4, 0.86), (2.0, 0.92)), _pick(rng, WOODS)
    return [
        Part((0.6, width, 0.04), 0, 0, height - 0.04, _pick(rng, (LINEN, *WOODS[:3]))),
        Part((0.57, width, height - 0.14), -0.015, 0, 0.1, wood),
        Part((0.5, width, 0.1), -0.05, 0, 0, BLACK),
        Part((0.32, width, 0.65), -0.14, 0, 1.45, wood),
    ]


def _lamp(_: Rng) -> Parts:
    sizes = (0.26, 0.03, 0.0), (0.025, 1.35, 0.03), (0.34, 0.25, 1.35)
    return [Part((side, side, tall), 0, 0, z, LINEN, True) for side, tall, z in sizes]


def _bin(_: Rng) -> Parts:
    sides = (((0.01, 0.28, 0.42), 0.135, 0), ((0.28, 0.01, 0.42), 0, 0.135))
    walls = [Part(size, way * x, way * y, 0, STEEL) for size, x, y in sides for way in (-1, 1)]
    return [*walls, Part((0.28, 0.28, 0.01), 0, 0, 0, STEEL)]


def _block(rng: Rng, size: tuple[float, float, float], colors: tuple[str, ...]) -> Parts:
    return [Part(size, 0, 0, 0, _pick(rng, colors))]


MAKERS: dict[str, Callable[[Rng], Parts]] = {
    "DiningTable": lambda rng: _table(rng, (0.7, 1.0, 0.72), (0.85, 1.35, 0.77)),
    "CoffeeTable": lambda rng: _table(rng, (0.45, 0.8, 0.38), (0.55, 1.05, 0.48)),
    "Desk": lambda rng: _table(rng, (0.5, 0.95, 0.72), (0.6, 1.2, 0.76)),
    "SideTable": _side_table,
    "NightStand": lambda rng: _chest(rng, (0.38, 0.4, 0.5), (0.45, 0.5, 0.65)),
    "Chest": lambda rng: _chest(rng, (0.42, 0.7, 0.75), (0.5, 1.0, 0.95)),
    "TVStand": _tv_stand,
    "Shelf": _shelf,
    "Counter": _counter,
    "Chair": _chair,
    "Sofa": _sofa,
    "Bed": _bed,
    "Lamp": _lamp,
    "Trash": _bin,
    "Wardrobe": lambda rng: _block(rng, (0.58, 1.0, 2.0), WOODS),
    "Fridge": lambda rng: _block(rng, (0.62, 0.6, 1.7), (LINEN, STEEL)),
    "Bag": lambda rng: _block(rng, (0.2, 0.35, rng.uniform(0.15, 0.35)), CLOTHS),
    "Rug": lambda rng: _block(rng, (1.4, 2.0, 0.012), CLOTHS),
}
