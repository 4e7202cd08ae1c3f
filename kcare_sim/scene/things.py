"""The things of a world, each at rest on or in its place, and the site's spill."""

import math
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import mujoco
import numpy as np
from scipy.spatial import ConvexHull

from kcare_core.codes import ConfigError
from kcare_core.config.site import CLOSABLE, FLOOR, SPILL, Appearance, Site, rgb
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.articulation import articulation_of
from kcare_core.text.names import choices, fold
from kcare_sim.scene.furniture import BOARD_M
from kcare_sim.scene.labels import add_label
from kcare_sim.scene.parts import FRICTION, UNSEEN, add_body, add_material, add_shape, body_name
from kcare_sim.scene.placing import CUBE, Layout
from kcare_sim.world.catalogue import CATALOGUE
from kcare_sim.world.file import Thing, World
from kcare_sim.world.mesh import Mesh
from kcare_sim.world.scans import load_scan

DROPS, DROP_M, SPILL_M = 7, 0.036, 0.028
LONGEST_M = 3
ROUNDNESS = 0.85
"""A mesh can roll if, across two of its axes, it is nowhere under this share of its width."""
BEFORE_FEET_M, DROPPED_M = 0.95, (0.7, 1.0)
"""How far before the first person's seat things lie on the floor, and the size of that patch."""


@dataclass(frozen=True)
class Placed:
    """A thing as it is built. Its body's origin is the middle of its bounds as it first rests."""

    thing: Thing
    corners: Array
    """The corners of its convex hull, (n, 3), in its body's frame."""
    rolls: bool
    mesh: Mesh | None = None

    @property
    def size(self) -> Array:
        return np.ptp(self.corners, axis=0)


def add_things(
    spec: mujoco.MjSpec,
    site: Site,
    world: World,
    boxes: dict[str, Box],
    blocks: list[Box],
    rng: np.random.Generator,
) -> dict[str, Placed]:
    """Add the world's things and the site's spill, and return the things by name.

    A thing with no place goes on a surface that the seed chooses. Raises ConfigError if one cannot
    be built or has no room.
    """
    surfaces = [name for name in site.places if site.kind(name) == "surface"]
    if site.sitters and FLOOR not in boxes:
        seat = site.seat(next(iter(site.sitters)))
        boxes = boxes | {FLOOR: Box(seat.compose(Pose2D(BEFORE_FEET_M)), *DROPPED_M, 0.0, 0.0)}
    layouts = {
        under: Layout(
            boxes[under],
            [boxes[name] for name, place in site.places.items() if place.rests_on == under],
            blocks if under in surfaces else [],
            site.kind(under) in CLOSABLE,
            rng,
        )
        for under in boxes.keys() & site.locations
    }
    section = f"{site.path}: objects" if world.things is None else f"{world.path}: things"
    things, places = dict[str, Placed](), dict[str, str]()
    for name, thing in world.things_in(site).items():
        try:
            things[name] = _built(thing, world.path.parent)
        except ConfigError as error:
            raise ConfigError(f"{section}.{name}: {error}") from error
        if thing.position and thing.at:
            layouts[thing.at].reserve(thing, things[name].corners)
    for name, placed in things.items():
        thing = placed.thing
        if not (thing.at or surfaces):
            raise ConfigError(f"{section}.{name}.at: the site has no surface for it")
        if spec.body(body_name(name)) or name.startswith(f"{SPILL}/"):
            raise ConfigError(f"{section}.{name}: a part of the scene has this name")
        at = places.get(thing.touches or "") or thing.at or surfaces[rng.integers(len(surfaces))]
        places[name] = at
        if not (pose := layouts[at].add(name, thing, placed.corners)):
            why = ", at that position" if thing.position else ""
            raise ConfigError(f"{section}.{name}: no room is left for it at '{at}'{why}")
        floor = {"surface": boxes[at].top, "floor": 0.0}.get(
            site.kind(at), boxes[at].bottom + BOARD_M / 2
        )
        if site.kind(at) in CLOSABLE:
            floor = articulation_of(site.places[at], boxes[at]).floor
        _add_thing(spec, add_body(spec, name, pose, floor + placed.size[2] / 2), placed)
    if wet := site.spill.at:
        puddle = np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)]) * (SPILL_M + DROP_M)
        if not (pose := layouts[wet].free_spot(puddle)):
            raise ConfigError(f"{site.path}: spill.at: no room is left at '{wet}'")
        _add_spill(spec, pose, boxes[wet].top, site.spill.color, rng)
    return things


def drop_name(index: int) -> str:
    return body_name(f"spill/{index}")


def _built(thing: Thing, folder: Path) -> Placed:
    if thing.appearance:
        if max(thing.appearance.size) > LONGEST_M:
            raise ConfigError(f"appearance.size: a side is over {LONGEST_M} m; is it in metres?")
        return Placed(thing, _corners_of(thing.appearance), thing.appearance.shape == "sphere")
    if bundled := CATALOGUE.get(fold(thing.mesh)):
        mesh = bundled()
    elif not (file := folder / thing.mesh).exists():
        raise ConfigError(f"{file}: no such file; bundled meshes: {choices(CATALOGUE)}")
    else:
        mesh = load_scan(file, folder / thing.texture if thing.texture else None)
    mesh = _at_rest(mesh, thing.lying)
    return Placed(thing, mesh.corners, _rolls(mesh.corners), mesh)


_at_rest = lru_cache(128)(Mesh.at_rest)


def _rolls(corners: Array) -> bool:
    for level in (0, 1):
        section = corners[:, [level, 2]]
        gaps = -ConvexHull(section).equations[:, 2]
        if gaps.min() > ROUNDNESS * np.hypot(*section.T).max():
            return True
    return False


def _corners_of(look: Appearance) -> Array:
    half, turns = np.array(look.size) / 2, np.linspace(0, math.tau, 32, endpoint=False)
    if look.shape == "box":
        return CUBE * half
    levels = [(1.0, -half[2]), (1.0, half[2])]
    if look.shape == "sphere":
        levels = [
            (math.cos(a), half[0] * math.sin(a)) for a in np.linspace(-1, 1, 17) * math.pi / 2
        ]
    ring = half[0] * np.column_stack([np.cos(turns), np.sin(turns)])
    return np.vstack([np.insert(share * ring, 2, height, axis=1) for share, height in levels])


def _add_thing(spec: mujoco.MjSpec, body: mujoco.MjsBody, placed: Placed) -> None:
    """Give a body the free joint and the geoms of a thing. Its first geom is what cameras see."""
    thing, mesh = placed.thing, placed.mesh
    body.add_freejoint(align=0)
    if look := thing.appearance:
        solids = [add_shape(body, look.size, (0, 0, 0), look.color, look.shape, mass=thing.mass)]
    else:
        assert mesh
        skin = spec.add_mesh(
            name=body.name,
            uservert=mesh.vertices.ravel(),
            userface=mesh.faces.ravel(),
            usertexcoord=mesh.uv.ravel(),
            userfacetexcoord=mesh.faces.ravel(),
            inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
        )
        material = add_material(spec, body.name, mesh.texture, thing.shiny)
        seen = body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=skin.name, material=material)
        seen.contype, seen.conaffinity, seen.mass = 0, 0, 0
        seen.rgba = (*rgb(thing.color), 1) if mesh.texture is None else (1, 1, 1, 1)
        for solid in (solids := mesh.add_parts(spec, body, body.name, thing.mass)):
            solid.group, solid.friction = UNSEEN, FRICTION
    if thing.label:
        add_label(body, thing.label, placed.size[2] / 2)
    for solid in solids:
        solid.solref = (0.04 if thing.wipes else 0.008, 1)
        if placed.rolls:
            solid.condim = 6  # Rolling friction: fruit is not a ball bearing.


def _add_spill(
    spec: mujoco.MjSpec, middle: Pose2D, height: float, color: str, rng: np.random.Generator
) -> None:
    for index, turn in enumerate(np.linspace(0, math.tau, DROPS)):
        away = Pose2D(bool(index) * SPILL_M * rng.uniform(0.6, 1))
        x, y, _ = middle.compose(Pose2D(yaw=turn)).compose(away)
        drop = spec.worldbody.add_body(name=drop_name(index), pos=(x, y, height), mocap=True)
        size = (DROP_M, DROP_M, 0.001)
        add_shape(drop, size, (0, 0, 0), color, "cylinder", contype=0, conaffinity=0)
