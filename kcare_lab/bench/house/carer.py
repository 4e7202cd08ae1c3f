"""The scripted person who says what each find of a tour is. They give no geometry."""

from collections import Counter

import numpy as np

from kcare.commissioning.touring.finds import confirm, confirm_fixtures, unconfirmed
from kcare_core.config.finds import Find
from kcare_core.config.site import load_site
from kcare_core.geometry import Box, Pose2D
from kcare_lab.bench.house.homes import PERSON, Home
from kcare_lab.bench.house.true_home import CELL_M, TrueSurface, called, kind_of, true_surfaces
from kcare_sim.world.house import Piece

LEVEL_M, EDGE_M, SEAT_M = 0.02, 0.05, 0.3
COVERED, OWN = 0.75, 0.7
"""A surface is found if finds at its height cover this share of it, each with OWN of its area."""


def confirm_finds(home: Home, site_file: str, origin: Pose2D) -> dict[str, str]:
    """Confirm every find, and return the name that was proposed for each surface that is found.

    `origin` is the true pose of the robot's map.
    """
    surfaces, counts = true_surfaces(home.house), Counter[str]()
    shown: dict[str, list[tuple[Find, Box]]] = {each.name: [] for each in surfaces}
    for number, find in unconfirmed(load_site(site_file)).items():
        box, site = find.top.box.seen_from(origin.inverse()), load_site(site_file)
        tops = [each for each in surfaces if find.kind != "room" and _is_of(box, each)]
        for surface in tops:
            shown[surface.name].append((find, box))
        if number not in unconfirmed(site):
            continue
        if find.kind == "room":
            confirm(site, number)
        elif find.kind == "person":
            if box.pose.distance(home.seat) < SEAT_M:
                confirm(site, number, PERSON)
        elif (piece := _piece_at(home, box)) and kind_of(piece) not in ("chair", "bag"):
            counts[name := called(piece)] += 1
            kind = "surface" if tops else kind_of(piece).replace("surface", "other")
            name += f" {counts[name]}" * (counts[name] > 1)
            confirm(site, number, name, kind.replace("other", "furniture"))
    if load_site(site_file).people[PERSON].pose:
        confirm_fixtures(load_site(site_file))
    return {
        each.name: shown[each.name][0][0].name if _is_covered(each, shown[each.name]) else ""
        for each in surfaces
    }


def _is_of(box: Box, surface: TrueSurface) -> bool:
    on = (box.footprint_distance(surface.top) < EDGE_M).sum() * CELL_M**2
    return abs(box.top - surface.box.top) < LEVEL_M and on > OWN * box.depth * box.width


def _is_covered(surface: TrueSurface, finds: list[tuple[Find, Box]]) -> bool:
    points = surface.top[surface.box.footprint_distance(surface.top) < 0]
    covered = [np.zeros(len(points), bool), *(b.footprint_distance(points) < 0 for _, b in finds)]
    return bool(np.any(covered, axis=0).mean() > COVERED)


def _piece_at(home: Home, box: Box) -> Piece | None:
    """Return the piece that has a top where a find has its own."""
    spot, near = np.array([*box.pose[:2], box.top]), []
    for piece in (each for each in home.house.pieces if not each.is_building):
        if piece.bounds.seen_from(piece.pose.inverse()).contains(spot, EDGE_M):
            gaps = (
                max(float(b.footprint_distance(spot)), 0.0) + abs(b.top - box.top)
                for b in piece.blocks(piece.pose)
            )
            near.append((min(gaps, default=1.0), piece))
    return min(near, key=lambda each: each[0], default=(0, None))[1]
