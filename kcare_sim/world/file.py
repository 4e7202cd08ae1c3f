"""The world file: what the simulator has, and the robot must find out."""

import os
from importlib import resources
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, PrivateAttr, ValidationInfo, model_validator

from kcare_core.codes import ConfigError
from kcare_core.config.files import Positive, Strict, locate, one_of, read_model
from kcare_core.config.setup import Setup
from kcare_core.config.site import FLOOR, Appearance, Color, Name, Site
from kcare_core.geometry import Pose2D
from kcare_core.text.names import fold
from kcare_sim.world.catalogue import CATALOGUE

MAX_THINGS, MAX_LIGHTS = 200, 7
MAX_FILE_NAME_BYTES = 255
Share = Annotated[float, Field(ge=0, le=1)]
Bounded = Annotated[float, Field(ge=-1000, le=1000)]


def _expanded(text: str) -> str:
    if any(len(os.fsencode(part)) > MAX_FILE_NAME_BYTES for part in Path(text).parts):
        raise ValueError("too long for a file's name")
    try:
        return str(Path(text).expanduser()) if text.startswith("~") else text
    except RuntimeError:
        raise ValueError(f"there is no home folder {Path(text).parts[0]}") from None


Source = Annotated[str, AfterValidator(_expanded)]
"""A bundled name, or a path that is relative to the world file."""


class Board(Strict):
    """The calibration board, upright. Its front faces along the yaw."""

    pose: Pose2D
    height: Positive
    """The height of its middle, in metres."""
    square_mm: Positive


class Thing(Strict):
    """Something that can be carried. It has a mesh, or else a plain shape."""

    mesh: Source = ""
    """A bundled thing's name, a mesh file, or a folder with model.obj and texture.png."""
    texture: Source = ""
    appearance: Appearance | None = None
    color: Color = "#c9c6c0"
    """The colour of a mesh that has no texture."""
    shiny: bool = False
    mass: Positive = 0.2
    spills: bool = False
    wipes: bool = False
    at: Name | None = None
    """Its place. By default it is where the site says, or else where the seed chooses."""
    position: tuple[Bounded, Bounded] | None = None
    """Its offset from the middle of its place: to the front, and to the left when facing that way.
    """
    within: Positive | None = None
    """How far from the front edge the seed may put it. By default, within easy reach."""
    touches: Name | None = None
    """An earlier thing that it stands against."""
    yaw: float | None = None
    lying: bool = False
    label: Name | None = None
    """The medicine whose label, as `kcare medicine labels` prints it, is stuck on its top."""

    @model_validator(mode="after")
    def _has_one_shape(self) -> "Thing":
        if bool(self.mesh) == bool(self.appearance):
            raise ValueError("give either a mesh or an appearance")
        if self.texture and (not self.mesh or fold(self.mesh) in CATALOGUE):
            raise ValueError("only a mesh from a file can be given a texture")
        if self.lying and not self.mesh:
            raise ValueError("only a mesh can be lying")
        return self


class Light(Strict):
    """A directional light."""

    direction: tuple[Bounded, Bounded, Bounded]
    """The direction from the room towards the light."""
    brightness: Share = 0.4
    color: Color = "#ffffff"

    @model_validator(mode="after")
    def _has_a_direction(self) -> "Light":
        if not any(self.direction):
            raise ValueError("the direction is zero")
        return self


class World(Strict):
    """The contents of a world file: the true home, robot, things and lighting."""

    version: Literal[1] = 1
    site: Source = ""
    """The site file of the home as it really is. Its furniture stands exactly at its poses."""
    robot: Source = ""
    """The robot file as it is really built. Like `site`, a bundled name or relative to this file.
    """
    house: Source = ""
    """An MJCF file that the walls and the furniture are built from, in place of the site's."""
    moved: dict[str, Pose2D] = Field(default_factory=dict)
    """New poses for bodies of that house."""
    things: Annotated[dict[Name, Thing], Field(max_length=MAX_THINGS)] | None = None
    """The things, by name. By default there is a plain shape for each object of the site."""
    textures: dict[Name, Source] = Field(default_factory=dict)
    """The texture of `floor`, a place or a piece of furniture: `wood`, or an image file."""
    ambient: Share = 0.55
    lights: tuple[Light, ...] = Field(
        default=(Light(direction=(0.35, 0.25, 0.9), brightness=0.28),), max_length=MAX_LIGHTS
    )
    ceiling: float | None = Field(default=None, ge=2.0, le=100)
    """The height of the ceiling in metres, if there is one."""
    on_floor: dict[Literal["green tube", "puddle"], Pose2D] = Field(default_factory=dict)
    start: Pose2D | None = None
    odometry_error: float = Field(default=0.0, ge=-0.1, le=0.1)
    """The share by which distances and turns are off, and the radians that it veers a metre."""
    slip: float = Field(default=0.0, ge=0, le=0.2)
    """The most that one wheel turns without moving the base, in metres, about once a metre."""
    delay_s: float = Field(default=0.0, ge=0, le=1)
    """The delay before the base follows a command."""
    charge: Share = 0.9
    board: Board | None = None

    _path: Path = PrivateAttr(Path("world"))

    @model_validator(mode="after")
    def _keep_path(self, info: ValidationInfo) -> "World":
        if info.context:
            self._path = info.context["path"]
        if self.house and not self.site:
            raise ValueError("house: it needs a `site` too, which says where things can stand")
        if self.moved and not self.house:
            raise ValueError("moved: it needs a `house`")
        return self

    @property
    def path(self) -> Path:
        """The file this was read from."""
        return self._path

    def things_in(self, site: Site) -> dict[str, Thing]:
        """Return each thing, with its place spelled as in the site. Raises ConfigError."""
        if self.things is None:
            return {
                name: Thing(**item.model_dump(include=set(Thing.model_fields)))
                for name, item in site.objects.items()
                if item.appearance
            }
        holders, things = [n for n in site.places if site.kind(n) != "switch"], dict[str, Thing]()
        holders += [FLOOR] * bool(site.sitters and FLOOR not in site.places)
        for name, thing in self.things.items():
            try:
                if name in (*site.boxes(), *site.furniture):
                    raise ValueError(f"things.{name}: the site has furniture or a person so named")
                touches = thing.touches and one_of(
                    f"things.{name}.touches", "earlier thing", thing.touches, things
                )
                at = thing.at and one_of(f"things.{name}.at", "place", thing.at, holders)
            except ValueError as error:
                raise ConfigError(f"{self.path}: {error}") from None
            update = {"at": at or site.item(name).at, "touches": touches}
            things[name] = thing.model_copy(update=update)
        return things


def load_world(setup: Setup) -> tuple[Setup, World]:
    """Return the setup of the home and the robot as they really are, and the world.

    A bundled site has a bundled world of the same name, or else a plain one, as any other has.
    Raises ConfigError if a file is unusable.
    """
    settings, file = setup.settings, _world_file(setup)
    world = read_model(file, World) if file else World()
    changes = {"mode": "normal"} if settings.mode in ("cautious", "tour") else {}
    changes |= {"localization": "bundled"} if setup.is_touring else {}  # It gives no pose then.
    for key, name in (("site", world.site), ("robot", world.robot)):
        if name:
            beside = world.path.parent / name
            try:
                changes[key] = str(locate(str(beside) if beside.is_file() else name, f"{key}s"))
            except ConfigError as error:
                raise ConfigError(f"{world.path}: {key}: {error}") from error
    real = Setup(settings.model_copy(update=changes)) if changes else setup
    real.site.require_geometry()
    if world.start and not real.grid.covers(world.start[:2]):
        raise ConfigError(f"{world.path}: start: it is off the map")
    return real, world


def _world_file(setup: Setup) -> Path | None:
    if setup.settings.sim_truth:
        return Path(setup.settings.sim_truth).expanduser()
    site = setup.site.path
    bundled = Path(str(resources.files(__package__) / "bundled" / site.name))
    if setup.settings.simulator == "mujoco" and bundled.is_file():
        return bundled if site == locate(site.stem, "sites") else None
    return None
