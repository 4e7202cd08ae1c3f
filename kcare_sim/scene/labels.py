"""A medicine's printed label, made of flat tiles so that every renderer draws it."""

import itertools

import mujoco
import segno

from kcare_core.home.medicine import LABEL_BORDER, LABEL_M, label_of
from kcare_sim.scene.parts import add_shape

PAPER, INK, SHEET_M = "#f2f2ee", "#202020", 0.0002
NO_COLLISION = {"contype": 0, "conaffinity": 0, "mass": 0}


def add_label(body: mujoco.MjsBody, name: str, top: float) -> None:
    """Add a medicine's QR label to a body, at the height `top`."""
    rows = segno.make_qr(label_of(name)).matrix
    square = LABEL_M / (len(rows) + 2 * LABEL_BORDER)
    add_shape(
        body, (LABEL_M, LABEL_M, SHEET_M), (0, 0, top + SHEET_M / 2), PAPER, "box", **NO_COLLISION
    )
    for y, row in enumerate(rows):
        x = 0
        for dark, run in itertools.groupby(row):
            length = len([*run])
            middle = (x + (length - len(rows)) / 2) * square, ((len(rows) - 1) / 2 - y) * square
            if dark:
                size = (length * square, square, SHEET_M)
                add_shape(body, size, (*middle, top + 1.5 * SHEET_M), INK, "box", **NO_COLLISION)
            x += length
