"""The site file: what the robot is told about a home."""

import unicodedata
import zoneinfo
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from numpy.typing import ArrayLike
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PrivateAttr,
    ValidationInfo,
    model_validator,
)

from kcare_core.codes import ConfigError
from kcare_core.config.files import AnyCase, Positive, Strict, locate, one_of, read_model
from kcare_core.config.finds import load_finds
from kcare_core.config.privacy import Privacy
from kcare_core.config.voxels import Voxels, load_voxels
from kcare_core.geometry import Box, Pose2D, inside
from kcare_core.text.names import choices, fold

MAX_NAME_LENGTH = 80
PlaceKind = Literal["surface", "drawer", "cabinet", "bin", "switch"]
Kind = Literal["object", "person", "floor", PlaceKind]
CLOSABLE: tuple[Kind, ...] = ("drawer", "cabinet")
SHELVED: tuple[Kind, ...] = ("surface", *CLOSABLE)
"""The kinds of place that things can be taken from."""
FLOOR = "floor"
"""The name of the floor, from which things are picked up. No site has to list it."""
SPILL = "spill"
"""The name of a spill wherever an object's name is expected."""
TALLEST_THING_M = 0.30
"""The height above a place up to which what a camera shows may be an object."""
OVERHEAD_M = 0.3
"""The height from which a box's underside is too high for the box to be on the map."""
MAP_OVERDRAW_M = 0.04
"""How far a SLAM map may draw a piece of furniture beyond its measured sides."""
RUG_M = 0.02
"""Furniture that is no higher than this is a rug or a threshold, and is driven over."""
RESERVED_IN_NAMES = "@>=*{}"
"""The characters that a name may not contain, because they structure a skill's inputs."""


def _clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or set(name) & set(RESERVED_IN_NAMES):
        raise ValueError(
            f"a name has 1 to {MAX_NAME_LENGTH} characters and none of {RESERVED_IN_NAMES}"
        )
    return name


def _clean_color(text: str) -> str:
    from PIL import ImageColor

    try:
        return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(text.replace(" ", "")))
    except ValueError:
        raise ValueError(f"unknown colour '{text}'; give a CSS name or '#rrggbb'") from None


def _clean_zone(text: str) -> str:
    zones = {fold(zone): zone for zone in zoneinfo.available_timezones()}
    if fold(text) not in zones:
        raise ValueError(f"unknown time zone '{text[:80]}'; give one such as Asia/Seoul")
    return zones[fold(text)]


def rgb(color: str) -> tuple[float, float, float]:
    """Return a `#rrggbb` colour as red, green and blue from 0 to 1."""
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255


Name = Annotated[str, AfterValidator(_clean_name)]
Names = Annotated[
    tuple[Name, ...], BeforeValidator(lambda v: v.split(",") if isinstance(v, str) else v)
]
Color = Annotated[str, AfterValidator(_clean_color)]
Size = tuple[Positive, Positive, Positive]
"""Depth (x), width (y) and height."""
Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]
Polygon = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=3, max_length=200)]


class Furniture(Strict):
    """A piece of furniture that the robot must avoid. Its front faces along its pose's x."""

    find: int | None = None
    """Its number among the site's `finds`, which then give its pose and its size."""
    pose: Pose2D | None = None
    size: Size | None = None
    elevation: float = Field(0.0, ge=0)
    """Height of its underside, for a wall cupboard or a board over a shelf."""
    play: float = Field(0.0, ge=0, le=0.3)
    """How far it may be pushed from its pose. The robot keeps out of all that space."""
    style: Annotated[Literal["solid", "table", "shelves", "sofa", "bed"], AnyCase] = "solid"
    """Its form. The robot keeps out of the whole box, and expects someone on a sofa or a bed."""
    color: Color = "#b99a76"


class Handle(Strict):
    """A knob or an upright bar."""

    across: float | None = None
    """The offset from the middle of the front, to the right of someone who faces it."""
    height: Positive | None = None
    out: float = Field(default=0.06, ge=0.04, le=0.15)
    """The distance from the front to the middle of the handle."""


class Place(Furniture):
    """Furniture that objects are put on or in, or a rocker switch."""

    kind: Annotated[PlaceKind, AnyCase] = "surface"
    room: Name | None = None
    aliases: Names = ()
    rests_on: Name | None = None
    """The place under this one, as a table is under a tray."""
    handle: Handle = Handle()
    inside: Positive | None = None
    """How far below the top of a drawer or a cabinet the things in it stand."""
    travel: Positive | None = None
    """How far a drawer comes out."""
    hinge: Annotated[Literal["left", "right"], AnyCase] = "right"
    """The side of a cabinet door's hinge, for someone who faces it."""


class Appearance(Strict):
    """What an object looks like when it stands as it usually does."""

    color: Color
    shape: Annotated[Literal["cylinder", "box", "sphere"], AnyCase]
    size: Size


class Item(Strict):
    """An object that can be carried."""

    at: Name | None = None
    aliases: Names = ()
    tags: Names = ()
    appearance: Appearance | None = None
    mass: Positive = 0.2
    spills: bool = False
    """Whether it is open at the top, so that tilting it counts as harm."""
    upright: bool = False
    """Whether the arm must not tilt it. That holds for what spills, too."""
    fragile: bool = False
    """Whether the arm must move it gently."""
    wipes: bool = False
    """Whether it is a cloth to wipe with."""
    hot: bool | None = None
    sharp: bool | None = None
    """Whether it is sharp. By default, this and `hot` are inferred from its name.

    A hot or sharp thing is put down within reach, and never handed over.
    """
    corded: bool | None = None
    """Whether it may be plugged in. By default this is inferred from its name."""
    only_for: Names = ()
    """The people who may be given it. If several people live here, a medicine must name them."""
    min_interval_minutes: float | None = Field(default=None, ge=0, le=1e6)
    """The least time between two doses. By default it is 240 for a medicine."""
    rescue: bool = False
    """Whether it is a medicine for an emergency, which is brought while an alert goes out."""
    code: str = Field(default="", pattern=r"^(\S{8,200})?$")
    """The content of the barcode on its packet, if that is used in place of kcare's label."""


class Spill(Strict):
    """What a spill looks like, and where to expect one."""

    color: Color = "#6e1238"
    """The colour that the bundled detector takes for a spill."""
    at: Name | None = None
    """Where spills are looked for first. The simulator puts one there."""


class Person(Strict):
    """Someone who lives here. With a `pose`, they usually sit there, facing along its x."""

    room: Name | None = None
    aliases: Names = ()
    find: int | None = None
    """The number of their seat among the site's `finds`, which then give the rest."""
    pose: Pose2D | None = None
    clothes: Color | None = None
    """The colour of their top, by which they are known without being asked."""
    side: Annotated[Literal["left", "right"], AnyCase] | None = None
    """Their own side at which things are held out to them, where the robot can get to it."""


class Room(Strict):
    """A room's outline on the map."""

    corners: Polygon
    private: bool = False
    """Whether no picture of it is shown, kept or sent, and no search goes into it."""


class Site(Strict):
    """A home, as its site file describes it.

    Its geometry is needed to move, but not to plan: see `require_geometry`.
    """

    version: Literal[1]
    map: str | None = None
    """A Nav2 map file, relative to the site file."""
    finds: str | None = None
    """The file with the furniture that a tour has measured, relative to the site file."""
    occupancy: str | None = None
    """The file with the tour's 3-D map of all else that stands in the home."""
    start: Pose2D | None = None
    """The pose near which the simulator puts the robot."""
    time_zone: Annotated[str, AfterValidator(_clean_zone)] | None = None
    """The time zone of the site's routines. By default it is the machine's."""
    attended: bool = False
    """Whether someone is always with the robot, as in a lab, so that alerts need no test."""
    places: dict[Name, Place] = Field(default_factory=dict)
    objects: dict[Name, Item] = Field(default_factory=dict)
    people: dict[Name, Person] = Field(default_factory=dict)
    furniture: dict[Name, Furniture] = Field(default_factory=dict)
    keep_out: dict[Name, Polygon] = Field(default_factory=dict)
    floor_patterns: dict[Name, Polygon] = Field(default_factory=dict)
    """Where curved or green lines are part of the floor, and so are not taken for cords."""
    rooms: dict[Name, Room] = Field(default_factory=dict)
    dock: Pose2D | None = None
    """Where the base stands while it charges. It drives in forwards."""
    spill: Spill = Spill()
    privacy: Privacy = Privacy()

    _path: Path = PrivateAttr(Path("site"))

    @model_validator(mode="after")
    def _resolve_references(self, info: ValidationInfo) -> "Site":
        if info.context:
            self._path = info.context["path"]
        self._place_finds()
        owners = {SPILL: "the section `spill`"}
        for section in ("places", "objects", "people", "furniture"):
            for name in getattr(self, section):
                if fold(name) in owners:
                    raise ValueError(f"{section}.{name}: {owners[fold(name)]} has this name too")
                owners[fold(name)] = section
        holders = [name for name, place in self.places.items() if place.kind != "switch"]
        for name, item in self.objects.items():
            at = item.at and one_of(f"objects.{name}.at", "place", item.at, holders)
            only_for = tuple(
                one_of(f"objects.{name}.only_for", "person", person, self.people)
                for person in item.only_for
            )
            self.objects[name] = item.model_copy(update={"at": at, "only_for": only_for})
        standing = [n for n, p in self.places.items() if not p.rests_on and p.kind == "surface"]
        for name, place in self.places.items():
            if place.rests_on:
                under = one_of(f"places.{name}.rests_on", "surface", place.rests_on, standing)
                room = place.room or self.places[under].room
                self.places[name] = place.model_copy(update={"rests_on": under, "room": room})
            if place.play and place.kind != "surface":
                raise ValueError(f"places.{name}.play: only a surface can have any")
            if place.size and (place.travel or 0) > place.size[0]:
                raise ValueError(f"places.{name}.travel: it is more than the depth")
        if self.spill.at:
            surfaces = [name for name in self.places if self.kind(name) == "surface"]
            at = one_of("spill.at", "surface", self.spill.at, surfaces)
            vars(self)["spill"] = self.spill.model_copy(update={"at": at})
        return self

    def _place_finds(self) -> None:
        """Fill in what the file leaves out of each entry that has a `find`."""
        sections: dict[str, Any] = {s: getattr(self, s) for s in ("places", "furniture", "people")}
        found = [(s, name) for s, all_ in sections.items() for name in all_ if all_[name].find]
        finds = load_finds(self.beside(self.finds)) if found and self.finds else {}
        for section, name in found:
            entry = sections[section][name]
            if not (find := finds.get(entry.find)):
                raise ValueError(f"{section}.{name}.find: {self.finds or '`finds`'} has no such")
            fields = find.fields(
                section, getattr(entry, "kind", getattr(entry, "style", ""))
            ).items()
            left = {key: value for key, value in fields if key not in entry.model_fields_set}
            sections[section][name] = entry.model_copy(update=left)

    def beside(self, name: str) -> Path:
        """Return the path of a file that the site names."""
        return self.path.parent / Path(name).expanduser()

    @cached_property
    def voxels(self) -> Voxels | None:
        """The 3-D occupancy map, if the site has one. Raises ConfigError."""
        return load_voxels(self.beside(self.occupancy)) if self.occupancy else None

    @property
    def path(self) -> Path:
        """The file this was read from."""
        return self._path

    @property
    def map_path(self) -> Path:
        """The Nav2 map file. Raises ConfigError if the site has none."""
        if self.map is None:
            raise ConfigError(f"{self.path}: map: missing; the robot needs a Nav2 map to move")
        path = self.beside(self.map)
        if not path.is_file():
            raise ConfigError(f"{self.path}: map: no such file: {path}")
        return path

    def require_geometry(self) -> None:
        """Raise ConfigError unless the site says all that is needed to move in it."""
        _ = self.map_path, self.voxels
        needs: list[tuple[str, Mapping[str, Any], tuple[str, ...]]] = [
            ("places", self.places, ("pose", "size")),
            ("furniture", self.furniture, ("pose", "size")),
        ]
        missing = [
            f"{section}.{name}.{field}"
            for section, entries, fields in needs
            for name, entry in entries.items()
            for field in fields
            if getattr(entry, field) is None
        ]
        if missing:
            raise ConfigError(f"{self.path}: needed to move, but missing: {choices(missing)}")

    def unmapped(self, reach_m: float) -> "Site":
        """Return the site without all that has a place on its map.

        If any room is private, all is private within `reach_m`, since nothing says where that is.
        """
        corners = tuple((x * reach_m, y * reach_m) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        private = [name for name, room in self.rooms.items() if room.private]
        rooms = {name: Room(corners=corners, private=True) for name in private[:1]}
        kept = self.model_dump(include={"version", "time_zone", "attended", "privacy"})
        return Site.model_validate(kept | {"rooms": rooms}, context={"path": self.path})

    def kind(self, name: str) -> Kind:
        """Return `object`, `person`, or the kind of the place that has this exact name.

        A surface that is as low as a rug is a part of the floor, unless another rests on it.
        """
        if place := self.places.get(name):
            lies = place.kind == "surface" and not place.rests_on and _is_rug(place)
            lies = lies and all(other.rests_on != name for other in self.places.values())
            return "floor" if lies else place.kind
        if name in self.people:
            return "person"
        return "floor" if name == FLOOR and name not in self.objects else "object"

    def item(self, name: str) -> Item:
        """Return an object's entry, or a default one if the site does not list the object."""
        return self.objects.get(name) or Item()

    def ground(self, place: str) -> str:
        """Return the surface that this surface rests on, or else the place itself."""
        return (self.kind(place) == "surface" and self.places[place].rests_on) or place

    def entries(self) -> Iterator[tuple[str, Place | Item | Person]]:
        """Yield the name and entry of every place, object and person that a request can name."""
        yield from self.places.items()
        yield from self.objects.items()
        yield from self.people.items()
        if FLOOR not in (*self.places, *self.objects, *self.people):
            yield FLOOR, Place.model_validate({})

    @property
    def locations(self) -> list[str]:
        """The names of all that a thing can be at: the places, the people and the floor."""
        return [name for name, _ in self.entries() if self.kind(name) != "object"]

    def box(self, name: str) -> Box:
        """Return the space that a place, a piece of furniture or a seated person may take."""
        piece = self.places.get(name) or self.furniture.get(name)
        return self.exact_box(name).grown(piece.play if piece else 0.0)

    def exact_box(self, name: str) -> Box:
        """Return the same space as `box`, without the margin for the furniture's `play`."""
        if name in self.people:
            seat = self.seat(name).compose(Pose2D(SEATED_AHEAD))
            return Box(seat, *SEATED_SIZE[:2], 0.0, SEATED_SIZE[2])
        piece = self.places.get(name) or self.furniture[name]
        assert piece.pose
        assert piece.size
        under = piece.rests_on if isinstance(piece, Place) else None
        bottom = self.box(under).top if under else piece.elevation
        return Box(piece.pose, *piece.size[:2], bottom, bottom + piece.size[2])

    @property
    def standing(self) -> list[str]:
        """The places and the furniture that are in the robot's way, which a rug is not."""
        places = [name for name in self.places if self.kind(name) != "floor"]
        return places + [name for name, each in self.furniture.items() if not _is_rug(each)]

    @property
    def sitters(self) -> list[str]:
        """The people who have a usual seat."""
        return [name for name, person in self.people.items() if person.pose]

    def boxes(self) -> dict[str, Box]:
        """Return the `box` of all that is `standing`, and of the `sitters`, by name."""
        return {name: self.box(name) for name in (*self.standing, *self.sitters)}

    def mapped(self) -> list[Box]:
        """Return the boxes that are low enough for a map to show."""
        boxes = {name: self.exact_box(name) for name in self.boxes()}
        for name, box in boxes.items():
            if box != self.box(name):  # The cells behind it may be a wall.
                ahead = box.pose.compose(Pose2D(0.75 * MAP_OVERDRAW_M))
                boxes[name] = replace(
                    box.grown(MAP_OVERDRAW_M), pose=ahead, depth=box.depth + MAP_OVERDRAW_M / 2
                )
        return [box for box in boxes.values() if box.bottom < OVERHEAD_M]

    def private_room(self, points: ArrayLike) -> str:
        """Return a private room that holds any of the points (..., 2 or 3), or an empty string."""
        private = ((name, room) for name, room in self.rooms.items() if room.private)
        return next((name for name, room in private if inside(room.corners, points).any()), "")

    def seat(self, person: str) -> Pose2D:
        """Return where a person's hips usually are, and the way that they face."""
        pose = self.people[person].pose
        assert pose
        return pose

    def appearance(self, name: str) -> Appearance:
        """Return an object's appearance, which the site must give."""
        appearance = self.objects[name].appearance
        assert appearance
        return appearance

    def resting_on(self, place: str) -> list[Box]:
        """Return the `box` of each tray or mat on a surface."""
        return [self.box(name) for name, each in self.places.items() if each.rests_on == place]


def _is_rug(piece: Furniture) -> bool:
    return bool(piece.size and piece.elevation + piece.size[2] <= RUG_M)


SEATED_SIZE = (0.9, 0.72, 1.35)
"""The space of a seated person, from the chair's back to their toes."""
SEATED_AHEAD = 0.17
"""How far the middle of that space lies ahead of their hips."""


def load_site(name_or_path: str) -> Site:
    """Load a bundled site by name, or a site file by path. Raises ConfigError."""
    return read_model(locate(name_or_path, "sites"), Site)
