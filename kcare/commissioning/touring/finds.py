"""The furniture that a tour has found, which becomes part of the site once a person confirms it."""

from typing import Any, Literal

import yaml
from pydantic import ValidationError

from kcare.commissioning.editing import edit
from kcare.commissioning.teaching.lessons import Lesson
from kcare.commissioning.teaching.measuring import name_for
from kcare.data.own_files import finds_of
from kcare_core.codes import ConfigError
from kcare_core.config.files import Strict, explain, read_model
from kcare_core.config.site import RUG_M, Name, Site, Size
from kcare_core.geometry import Box, Pose2D
from kcare_core.home.hazards import seat_style
from kcare_core.storage import replace_file


class Extent(Strict):
    pose: Pose2D
    size: Size

    @property
    def box(self) -> Box:
        return Box(self.pose, *self.size[:2], 0.0, self.size[2])


class Find(Strict):
    """A piece of furniture with the name that is proposed for it."""

    name: Name
    top: Extent
    whole: Extent
    """With any back and arms, which count if it is a seat."""

    @classmethod
    def of(cls, name: str, top: Box, whole: Box) -> "Find":
        def extent(box: Box) -> Extent:
            x, y, yaw, *size = (
                round(float(n), 3) for n in (*box.pose, box.depth, box.width, box.top)
            )
            return Extent.model_validate({"pose": (x, y, yaw), "size": size})

        return cls(name=name, top=extent(top), whole=extent(whole))


class _File(Strict):
    version: Literal[1]
    finds: tuple[Find, ...] = ()


def save_finds(site: Site, finds: list[Find]) -> None:
    """Write the finds beside the site file. Raises ConfigError."""
    content = _File(version=1, finds=tuple(finds)).model_dump(mode="json")
    text = yaml.safe_dump(content, default_flow_style=None, sort_keys=False)
    try:
        replace_file(finds_of(site.path), text.encode())
    except OSError as error:
        raise ConfigError(f"{finds_of(site.path)}: not saved: {error.strerror}") from error


def unconfirmed(site: Site) -> dict[int, Find]:
    """Return the finds, by their numbers, at which the site has nothing yet. Raises ConfigError."""
    if not finds_of(site.path).exists():
        raise ConfigError(f"{site.path}: no tour has been made; run `kcare site explore`")
    placed = [
        name for name, each in {**site.places, **site.furniture}.items() if each.pose and each.size
    ]
    boxes = [box for box in map(site.exact_box, placed) if box.top > RUG_M]
    return {
        number: find
        for number, find in enumerate(read_model(finds_of(site.path), _File).finds, 1)
        if all(box.footprint_distance(find.top.pose[:2]) > 0 for box in boxes)
    }


def confirm(site: Site, find: Find, name: str) -> str:
    """Add a find to the site under a name, and return a message. Raises Failure or ConfigError.

    The name of a seat or a bed makes it furniture on which someone is expected.
    """
    style = seat_style(name)
    try:
        lesson = Lesson(kind="furniture" if style else "surface", name=name)
    except ValidationError as error:
        raise ConfigError(explain(error.errors()[0])) from None
    name, section = name_for(site, lesson), "furniture" if style else "places"
    if (known := getattr(site, section).get(name)) and known.pose:
        raise ConfigError(f"the site has a {name} elsewhere; choose another name")
    entry: dict[str, Any] = dict(find.whole if style else find.top) | {"play": lesson.play}
    edit(site.path, Site, {section: {name: entry | ({"style": style} if style else {})}})
    return f"{name} is now {'a seat' if style else 'a surface that things can be fetched from'}."
