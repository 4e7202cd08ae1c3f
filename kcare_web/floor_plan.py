"""The home, as the dashboard draws it and names its things."""

import base64
import io

import numpy as np
from PIL import Image
from pydantic import BaseModel

from kcare_core.config.grid import FREE, OCCUPIED, Grid
from kcare_core.config.robot import SLOW_WITHIN_M
from kcare_core.config.setup import Setup
from kcare_core.config.site import Room
from kcare_core.config.voxels import Voxels
from kcare_core.text.names import LANGUAGES
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import vocabulary

FLOOR, WALL, FIXTURE = (255, 255, 255, 255), (92, 104, 116, 255), (169, 180, 187, 255)

UNDESCRIBED = "#9aa5b1"
"""The colour of an object whose looks the site does not give."""


class PlanShape(BaseModel):
    """The footprint of a place, a person or a piece of furniture on the map."""

    name: str
    kind: str
    """A kind of place, `person` or `furniture`."""
    pose: tuple[float, float, float]
    size: tuple[float, float]


class MapPicture(BaseModel):
    """A map, as the dashboard draws it."""

    picture: str
    """The map as a PNG data URL, whose first row and column are at `origin`."""
    origin: tuple[float, float, float]
    size: tuple[float, float]


class FloorPlan(MapPicture):
    """The map and the site's contents, as the dashboard draws them."""

    pieces: list[PlanShape]
    keep_out: dict[str, tuple[tuple[float, float], ...]]
    rooms: dict[str, Room]
    dock: tuple[float, float, float] | None
    objects: dict[str, str]
    """The colour of each object."""
    robot_radius: float
    slow_within: float
    """The distance from a person, in metres, within which the robot slows down."""
    names: dict[str, dict[str, str]]
    """For each language, what each thing is called."""
    simulated: bool


def map_picture(grid: Grid, voxels: Voxels | None) -> MapPicture:
    pixels = np.zeros((*grid.cells.shape, 4), np.uint8)
    pixels[grid.cells == FREE], pixels[grid.cells == OCCUPIED] = FLOOR, WALL
    if voxels:
        pixels[voxels.on(grid, voxels.covered) & (grid.cells != OCCUPIED)] = FIXTURE
    Image.fromarray(pixels).save(png := io.BytesIO(), "PNG")
    rows, columns = grid.cells.shape
    return MapPicture(
        picture=f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}",
        origin=grid.origin,
        size=(columns * grid.resolution, rows * grid.resolution),
    )


def floor_plan_of(setup: Setup) -> FloorPlan:
    site = setup.site
    pieces = [
        PlanShape(
            name=name,
            kind="furniture" if name in site.furniture else site.kind(name),
            pose=box.pose,
            size=(box.depth, box.width),
        )
        for name, box in ((name, site.exact_box(name)) for name in site.boxes())
    ]
    known = {language: Names(site, vocabulary(language)) for language in LANGUAGES}
    things = (*site.objects, *site.boxes())
    return FloorPlan(
        **dict(map_picture(setup.grid, site.voxels)),
        pieces=pieces,
        keep_out=site.keep_out,
        rooms=site.rooms,
        dock=site.dock,
        objects={
            name: item.appearance.color if item.appearance else UNDESCRIBED
            for name, item in site.objects.items()
        },
        robot_radius=setup.robot.base.radius,
        slow_within=SLOW_WITHIN_M,
        names={code: {n: names.spoken(n) for n in things} for code, names in known.items()},
        simulated=setup.settings.simulated,
    )
