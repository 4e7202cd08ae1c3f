"""Furniture, built to fill the box that the site gives it."""

import itertools
from collections.abc import Callable

import mujoco

from kcare_core.config.site import CLOSABLE, RUG_M, Furniture, Place
from kcare_core.geometry import Box
from kcare_core.home.articulation import articulation_of
from kcare_core.home.hazards import seat_style
from kcare_sim.scene.fittings import add_closable, add_switch
from kcare_sim.scene.parts import add_body, add_shape

BOARD_M = 0.025
LEG_M = 0.05
LINEN = "#eceae4"


def add_furniture(spec: mujoco.MjSpec, name: str, piece: Furniture, box: Box, sat_in: bool) -> None:
    """Add a place or a piece of furniture, in the shape that its kind or style gives.

    A bed that is `sat_in` is all mattress, and a seat with no style leaves room for its sitter.
    """
    kind: str = piece.kind if isinstance(piece, Place) and piece.kind != "surface" else piece.style
    if sat_in and kind in ("solid", "bed"):
        kind = "solid" if "bed" in (kind, seat_style(name)) else "wheelchair"
    if isinstance(piece, Place) and kind in CLOSABLE:
        add_closable(spec, name, articulation_of(piece, box), piece.color)
    elif kind == "switch":
        add_switch(spec, name, box, piece.color)
    else:
        body = add_body(spec, name, box.pose, box.bottom)
        _BUILDERS[kind](body, box.depth, box.width, box.top - box.bottom, piece.color)
        for geom in body.geoms if box.top <= RUG_M else ():  # The wheels sink into a rug.
            geom.contype = geom.conaffinity = 0


def _solid(body: mujoco.MjsBody, d: float, w: float, h: float, color: str) -> None:
    add_shape(body, (d, w, h), (0, 0, h / 2), color)


def _table(body: mujoco.MjsBody, d: float, w: float, h: float, color: str) -> None:
    add_shape(body, (d, w, 1.5 * BOARD_M), (0, 0, h - 0.75 * BOARD_M), color)
    for x, y in itertools.product((-1, 1), repeat=2):
        foot = (x * (d / 2 - LEG_M), y * (w / 2 - LEG_M), (h - BOARD_M) / 2)
        add_shape(body, (LEG_M, LEG_M, h - BOARD_M), foot, color)


def _case(body: mujoco.MjsBody, d: float, w: float, h: float, color: str) -> None:
    """Add a top, a back and two sides."""
    under = h - BOARD_M
    add_shape(body, (d, w, BOARD_M), (0, 0, h - BOARD_M / 2), color)
    add_shape(body, (BOARD_M, w - 2 * BOARD_M, under), ((BOARD_M - d) / 2, 0, under / 2), color)
    for side in (-1, 1):
        add_shape(body, (d, BOARD_M, under), (0, side * (w - BOARD_M) / 2, under / 2), color)


def _shelves(body: mujoco.MjsBody, d: float, w: float, h: float, color: str) -> None:
    _case(body, d, w, h, color)
    for level in (0.08, 0.38, 0.68):
        add_shape(body, (d - BOARD_M, w - 2 * BOARD_M, BOARD_M), (BOARD_M / 2, 0, level * h), color)


def _sofa(body: mujoco.MjsBody, d: float, w: float, h: float, color: str) -> None:
    add_shape(body, (0.75 * d, 0.8 * w, 0.55 * h), (0.125 * d, 0, 0.275 * h), color)
    add_shape(body, (0.25 * d, w, h), (-0.375 * d, 0, h / 2), color)
    for side in (-1, 1):
        add_shape(body, (0.75 * d, 0.1 * w, 0.76 * h), (d / 8, side * 0.45 * w, 0.38 * h), color)


def _wheelchair(body: mujoco.MjsBody, d: float, w: float, h: float, color: str) -> None:
    """Add two wheels with arm rests and push handles. The sitter's figure brings the seat."""
    for y in (BOARD_M - w / 2, w / 2 - BOARD_M):
        add_shape(body, (0.6 * d, 2 * BOARD_M, 0.7 * h), (-0.1 * d, y, 0.35 * h), color)
        add_shape(body, (0.3 * d, BOARD_M, BOARD_M), (-0.35 * d, 0.7 * y, h - BOARD_M), color)


def _bed(body: mujoco.MjsBody, d: float, w: float, h: float, color: str) -> None:
    add_shape(body, (d, w, 0.82 * h), (0, 0, 0.41 * h), color)
    add_shape(body, (0.2 * d, 0.7 * w, 0.18 * h), (-0.36 * d, 0, 0.91 * h), LINEN)


def _tub(body: mujoco.MjsBody, d: float, w: float, h: float, color: str) -> None:
    """Add a floor and four sides."""
    t = BOARD_M / 2
    add_shape(body, (d - 2 * t, w - 2 * t, t), (0, 0, t / 2), color)
    for side in (-1, 1):
        add_shape(body, (t, w, h), (side * (d - t) / 2, 0, h / 2), color)
        add_shape(body, (d - 2 * t, t, h), (0, side * (w - t) / 2, h / 2), color)


_BUILDERS: dict[str, Callable[[mujoco.MjsBody, float, float, float, str], None]] = {
    "solid": _solid,
    "table": _table,
    "shelves": _shelves,
    "sofa": _sofa,
    "wheelchair": _wheelchair,
    "bed": _bed,
    "bin": _tub,
}
