"""The file of what a tour has found. An entry of the site refers to a find by its number."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import Field

from kcare_core.config.files import Positive, Strict, read_model
from kcare_core.geometry import Box, Pose2D
from kcare_core.storage import replace_file

FindKind = Literal["surface", "seat", "bin", "furniture", "drawer", "person", "room"]
MEASURING_M = 0.02
"""The `play` of found furniture, which allows for the errors of the map."""
BEDDING_M = 0.12
"""A found bed is this much higher than its mattress. Its headboard is left to the 3-D map."""


class Extent(Strict):
    pose: Pose2D
    size: tuple[Positive, Positive, Positive]
    elevation: float = Field(default=0.0, ge=0)

    @classmethod
    def of(cls, box: Box) -> "Extent":
        numbers = (*box.pose, box.depth, box.width, box.top - box.bottom, box.bottom)
        x, y, yaw, depth, width, height, bottom = (round(float(n), 3) for n in numbers)
        return cls(pose=Pose2D(x, y, yaw), size=(depth, width, height), elevation=bottom)

    @property
    def box(self) -> Box:
        return Box(self.pose, *self.size[:2], self.elevation, self.elevation + self.size[2])


class Find(Strict):
    """Something that a tour has measured, with the name that is proposed for it."""

    name: Annotated[str, Field(min_length=1, max_length=80)]
    kind: FindKind = "surface"
    top: Extent
    whole: Extent
    """With any back and arms, which count if it is a seat. Of a chest, up to its drawer's face."""
    handle: dict[Literal["across", "height", "out"], float] = Field(default_factory=dict)
    """That of a drawer under its top, if the gripper can take it."""
    clothes: Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")] | None = None
    """For a seated person, whose hips are at the pose of `top`."""
    corners: tuple[tuple[float, float], ...] = ()
    """For a room."""

    @property
    def summary(self) -> str:
        box = self.top.box
        if self.kind == "person":
            return f"seated at ({box.pose.x:.1f}, {box.pose.y:.1f})"
        height = f", {box.top:.2f} m high" * (self.kind != "room")
        return f"{box.depth:.2f} by {box.width:.2f} m{height}" + ", with a drawer" * bool(
            self.handle
        )

    def fields(self, section: str, kind: str) -> dict[str, Any]:
        """Return what it says of an entry of some kind or style in a section of the site."""
        if kind == "drawer":
            return dict(self.whole)
        if section == "people":
            return {"pose": self.top.pose, "clothes": self.clothes}
        if kind == "bed":
            whole = replace(self.whole.box, top=self.top.box.top + BEDDING_M)
            return dict(Extent.of(whole)) | {"play": MEASURING_M}
        return dict(self.top if section == "places" else self.whole) | {"play": MEASURING_M}


class _File(Strict):
    version: Literal[1]
    finds: tuple[Find | None, ...] = ()


def load_finds(path: Path) -> dict[int, Find]:
    """Return the finds by their numbers. Raises ConfigError."""
    return {n: find for n, find in enumerate(read_model(path, _File).finds, 1) if find}


def save_finds(finds: Mapping[int, Find], path: Path) -> None:
    """Write the finds. Raises OSError."""
    listed = tuple(finds.get(number + 1) for number in range(max(finds, default=0)))
    content = _File(version=1, finds=listed).model_dump(mode="json", exclude_defaults=True)
    replace_file(path, yaml.safe_dump(content, default_flow_style=None, sort_keys=False).encode())
