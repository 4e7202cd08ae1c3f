"""The bundled things, which a world file can name as its meshes."""

import math
from collections.abc import Callable
from functools import cache, partial

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from kcare_core.geometry import Array
from kcare_sim.world.mesh import Mesh
from kcare_sim.world.modelling import joined, revolved, slab, tube, vessel

SIDE = 256


class _Canvas:
    """A texture being painted. Positions are shares of its width and height."""

    def __init__(self, color: str, width: int = 2 * SIDE) -> None:
        self._image = Image.new("RGB", (width, SIDE), color)
        self._draw, self._scale = ImageDraw.Draw(self._image), np.array([width, SIDE] * 2)

    def band(self, top: float, bottom: float, color: str) -> None:
        self.patch((0, top, 1, bottom), color)

    def patch(self, edges: tuple[float, ...], color: str, radius: int = 0) -> None:
        self._draw.rounded_rectangle((self._scale * edges).round().tolist(), radius, color)

    def write(self, text: str, x: float, y: float, size: int, color: str) -> None:
        middle = (self._scale[:2] * (x, y)).tolist()
        self._draw.text(middle, text, color, ImageFont.load_default(size), "mm")

    def mottled(self, strength: float = 0.02, grain: tuple[int, int] = (48, 24)) -> Array:
        noise = np.random.default_rng(0).normal(1, strength, grain[::-1])
        shade = cv2.resize(noise, self._image.size, interpolation=cv2.INTER_CUBIC)
        return (np.asarray(self._image) * shade[..., None]).clip(0, 255).astype(np.uint8)


def _mug() -> Mesh:
    paint = _Canvas("#3d7f88")
    paint.band(0, 0.1, "#5d979d")
    paint.band(0.3, 0.42, "#ece6d6")
    for index in range(16):
        paint.patch((index / 16 + 0.015, 0.55, index / 16 + 0.04, 0.6), "#ece6d6", 6)
    body = vessel(
        [(0, 0, 1), (0.031, 0, 1), (0.034, 0.004, 0.95), (0.037, 0.095, 0.12)], 0.005, 0.05
    )
    turns = np.linspace(-math.pi / 2, math.pi / 2, 13)
    path = np.column_stack([0.034 + 0.027 * np.cos(turns), 0 * turns, 0.05 + 0.027 * np.sin(turns)])
    return joined(paint.mottled(), body, tube(path, np.full(13, 0.0052), 0.8, 4))


def _bowl() -> Mesh:
    paint = _Canvas("#e9e4d8")
    paint.band(0.12, 0.24, "#35588f")
    outer = [(0, 0, 1), (0.04, 0, 1), (0.044, 0.004, 0.95), (0.076, 0.058, 0.1)]
    return joined(paint.mottled(), vessel(outer, 0.005, 0.05))


def _coffee_can() -> Mesh:
    paint = _Canvas("#d9a521")
    paint.band(0, 0.1, "#c4c4c6")
    paint.band(0.94, 1, "#c4c4c6")
    paint.band(0.36, 0.6, "#4a2a18")
    for x in (1 / 6, 1 / 2, 5 / 6):
        paint.write("COFFEE", x, 0.48, 42, "#fff6e0")
        paint.patch((x - 0.03, 0.68, x + 0.03, 0.84), "#4a2a18", 14)
    profile = [(0, 0, 1), (0.031, 0, 1), (0.033, 0.004, 0.95), (0.033, 0.11, 0.1)]
    profile += [(0.032, 0.115, 0.05), (0.03, 0.115, 0.04), (0.029, 0.113, 0.03), (0, 0.113, 0.02)]
    return joined(paint.mottled(), revolved(profile, [(1, 4)]))


def _fruit(color: str, radius: float, dimple: float, streaks: float) -> Mesh:
    paint = _Canvas(color)
    paint.band(0, 0.05, "#4d3a1a")
    turns = np.linspace(0, math.pi, 21)
    sunk = 1 - dimple * np.exp(-((np.sin(turns) / 0.35) ** 2))
    widths = radius * np.sin(turns) * (1 - dimple * 0.3 * np.cos(turns))
    profile = np.column_stack([widths, -1.04 * radius * np.cos(turns) * sunk, 1 - turns / math.pi])
    top = profile[-1, 1]
    stalk = [
        (0.0013, top, 0.01),
        (0.0016, top + 0.06 * dimple, 0.01),
        (0, top + 0.06 * dimple, 0.01),
    ]
    skin = paint.mottled(streaks, (70, 5 if dimple > 0.1 else 60))
    return joined(skin, revolved(profile, [(0, 20)]), revolved(stalk, []))


def _bottle(color: str, word: str) -> Mesh:
    paint = _Canvas(color)
    paint.band(0.52, 0.7, "#f1efe8")
    for x in (1 / 6, 1 / 2, 5 / 6):
        paint.write(word, x, 0.61, 34, color)
    outline = [(0, 0), (0.029, 0), (0.032, 0.005), (0.032, 0.125), (0.029, 0.143), (0.021, 0.158)]
    outline += [(0.015, 0.166), (0.017, 0.168), (0.017, 0.188), (0.015, 0.19), (0, 0.19)]
    profile = [(radius, height, 0.99 - height / 0.195) for radius, height in outline]
    return joined(paint.mottled(), revolved(profile, [(1, 6), (6, 9)]))


def _banana() -> Mesh:
    paint = _Canvas("#e6c53a")
    paint.band(0, 0.09, "#7b7a2c")
    paint.band(0, 0.03, "#3a2a12")
    paint.band(0.96, 1, "#3a2a12")
    for ridge in range(5):
        paint.patch((ridge / 5, 0.1, ridge / 5 + 0.004, 0.95), "#b99a2a")
    shares = np.linspace(0, 1, 25)
    turns = 1.7 * (shares - 0.5)
    path = 0.115 * np.column_stack([np.sin(turns), 0 * turns, np.cos(turns)])
    radii = np.interp(
        shares,
        (0, 0.01, 0.1, 0.2, 0.35, 0.7, 0.87, 0.97, 1),
        (0, 0.005, 0.005, 0.014, 0.018, 0.018, 0.014, 0.005, 0),
    )
    flat = np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0)])
    return joined(paint.mottled(0.03), tube(path, radii, shares, 5, sides=5)).turned(flat)


def _towel() -> Mesh:
    paint = _Canvas("#d98aa6")
    for x in (0.12, 0.2, 0.76, 0.84):
        paint.patch((x, 0, x + 0.04, 1), "#f3eeea")
    return joined(paint.mottled(0.06, (160, 80)), slab((0.14, 0.065, 0.04), 0.012, 0.008))


def _phone() -> Mesh:
    paint = _Canvas("#232327")
    paint.patch((0.05, 0.08, 0.95, 0.92), "#14161d", 18)
    for index, color in enumerate(("#3c8d4a", "#3a6ac0", "#b8483c", "#c9a53a")):
        paint.patch((0.84, 0.14 + index / 5, 0.9, 0.26 + index / 5), color, 8)
    paint.write("9:41", 0.3, 0.5, 48, "#9aa0ab")
    return joined(paint.mottled(), slab((0.145, 0.07, 0.014), 0.01, 0.002))


def _pill_box() -> Mesh:
    paint = _Canvas("#e8853a")
    for index, day in enumerate(("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN", "PILLS")):
        left, top = 0.04 + index % 4 * 0.235, 0.07 + index // 4 * 0.45
        paint.patch((left, top, left + 0.215, top + 0.41), "#f29b55", 10)
        paint.write(day, left + 0.107, top + 0.2, 36, "#fff8f0")
    return joined(paint.mottled(), slab((0.09, 0.055, 0.035), 0.005, 0.002))


def _remote() -> Mesh:
    paint = _Canvas("#1e1e20", 4 * SIDE)
    paint.patch((0.05, 0.62, 0.1, 0.82), "#c5322d", 26)
    paint.patch((0.5, 0.18, 0.67, 0.82), "#55565a", 82)
    paint.patch((0.555, 0.39, 0.615, 0.61), "#1e1e20", 28)
    for index in range(12):
        left, top = 0.15 + index // 3 * 0.085, 0.15 + index % 3 * 0.25
        paint.patch((left, top, left + 0.055, top + 0.2), "#6d6e72", 16)
        paint.write(str((index + 1) % 10), left + 0.027, top + 0.1, 36, "#ffffff")
    for index, color in enumerate(("#c5322d", "#3c8d4a", "#c9a53a", "#3a6ac0")):
        paint.patch((0.72, 0.13 + index * 0.2, 0.76, 0.27 + index * 0.2), color, 8)
        paint.patch((0.81, 0.13 + index * 0.2, 0.87, 0.27 + index * 0.2), "#6d6e72", 8)
    return joined(paint.mottled(), slab((0.17, 0.046, 0.02), 0.012, 0.003))


_MAKERS: dict[str, Callable[[], Mesh]] = {
    "apple": partial(_fruit, "#86b33a", 0.036, 0.22, 0.025),
    "banana": _banana,
    "blue bottle": partial(_bottle, "#2f5fb3", "WATER"),
    "bowl": _bowl,
    "coffee can": _coffee_can,
    "mug": _mug,
    "orange": partial(_fruit, "#ee8a1c", 0.036, 0.03, 0.04),
    "phone": _phone,
    "pill box": _pill_box,
    "red bottle": partial(_bottle, "#b92f2a", "JUICE"),
    "remote": _remote,
    "towel": _towel,
}
CATALOGUE: dict[str, Callable[[], Mesh]] = {name: cache(make) for name, make in _MAKERS.items()}


@cache
def wood() -> Array:
    """Return a grey wood grain, which a piece of furniture's own colour tints."""
    return _Canvas("#ececec", SIDE).mottled(0.045, (4, 90))
