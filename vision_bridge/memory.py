"""The memory of things: each that a look has shown on a place, with its time and its picture."""

import contextlib
import io
import logging
import math
import uuid
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from kcare_core import storage
from kcare_core.config.site import SHELVED, Site
from kcare_core.geometry import Array
from kcare_core.home.articulation import shelf
from kcare_core.home.tolerances import FURNITURE_MARGIN_M
from vision_bridge.detectors.naming import Size
from vision_bridge.pictures import jpeg
from vision_bridge.recognition import size_of
from vision_bridge.shapes.points import PointImage
from vision_bridge.tracking.tracks import Track

logger = logging.getLogger(__name__)

FORMAT_VERSION, MAX_THINGS = 1, 500
SAME_M, STANDS_M, SAVED_S = 0.06, 0.06, 60.0
"""What is seen within SAME_M of a remembered thing replaces it, and is saved every SAVED_S."""
SURE_RANGE_M, BORDER_SHARE = 1.6, 0.1
"""A thing would show within this range, unless it is this near the image's border."""


@dataclass(frozen=True)
class Remembered:
    """A thing as it was last seen. Each is one file, so that it can be erased alone."""

    key: str
    position: Array
    size: Size
    date: float
    model: str
    embedding: Array
    """Empty until the model has been shown it."""
    picture: bytes


class ThingMemory:
    """Keeps nothing of a private room. With no `folder`, nothing outlasts the process."""

    def __init__(self, site: Site, folder: Path | None) -> None:
        self._site, self._folder, self._things = site, folder, dict[str, Remembered]()
        for file in sorted(folder.glob("*.npz")) if folder else ():
            try:
                self._things[file.stem] = _load(file)
            except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
                logger.warning("%s is passed over: %s", file, error)
        for thing in [*self._things.values()]:  # A room may have been made private since.
            if site.private_room(thing.position):
                self._forget(thing)

    def things(self, date: float) -> list[Remembered]:
        """Return what is remembered, after forgetting what is too old or has been erased."""
        days = self._site.privacy.keep_days or math.inf
        for thing in [*self._things.values()]:
            erased = self._folder and not (self._folder / f"{thing.key}.npz").exists()
            if erased or date - thing.date > days * 86_400:
                self._forget(thing)
        return [*self._things.values()]

    def place_of(self, position: Array, height_m: float = math.inf) -> str:
        """Return the highest place under a point, if that is within `height_m` of it."""
        site = self._site
        tops = {name: shelf(site, name) for name in site.places if site.kind(name) in SHELVED}
        under = {
            name: box.top
            for name, box in tops.items()
            if box.footprint_distance(position) < FURNITURE_MARGIN_M
            and -STANDS_M < position[2] - box.top < height_m
        }
        return max(under, key=under.__getitem__, default="")

    def see(self, image: PointImage, tracks: Sequence[Track], model: str, date: float) -> None:
        """Remember what an image shows, and forget what it shows to be gone."""
        centres = np.reshape([track.thing.box.centre for track in tracks], (-1, 3))
        for old in self.things(date):
            there = any(track.thing.box.contains(old.position, SAME_M) for track in tracks)
            if not there and _in_plain_view(image, old):
                self._forget(old)
        for track, centre in zip(tracks, centres, strict=True):
            view = next(iter(track.views), None)
            stands = self.place_of(centre, track.thing.size[2] / 2 + STANDS_M)
            if track.private or not (view and stands) or self._site.private_room(centre):
                continue
            new = Remembered(
                uuid.uuid4().hex,
                centre,
                size_of(track.thing),
                date,
                model,
                np.mean(track.embeddings, axis=0) if track.embeddings else np.empty(0),
                jpeg(view.picture),
            )
            near = (t for t in self._things.values() if math.dist(t.position, centre) < SAME_M)
            if not (was := next(near, None)):
                self.keep(new)
            elif date - was.date > SAVED_S or not np.array_equal(was.embedding, new.embedding):
                self.keep(replace(new, key=was.key))
        for thing in sorted(self._things.values(), key=lambda each: -each.date)[MAX_THINGS:]:
            self._forget(thing)

    def clear(self) -> None:
        for old in [*self._things.values()]:
            self._forget(old)

    def keep(self, thing: Remembered) -> None:
        """Remember a thing, in place of any with its key."""
        self._things[thing.key] = thing
        if self._folder:
            fields: dict[str, Any] = vars(thing) | {"picture": np.frombuffer(thing.picture, "u1")}
            np.savez(stream := io.BytesIO(), version=FORMAT_VERSION, **fields)
            with contextlib.suppress(OSError):  # With a full disk, the robot searches as before.
                storage.replace_file(self._folder / f"{thing.key}.npz", stream.getvalue())

    def _forget(self, thing: Remembered) -> None:
        del self._things[thing.key]
        if self._folder:
            with contextlib.suppress(OSError):
                (self._folder / f"{thing.key}.npz").unlink()


def _in_plain_view(image: PointImage, thing: Remembered) -> bool:
    """Return whether an image would show a thing, with nothing before it."""
    (column,), (row,), (depth,) = image.pixels_of(thing.position[None])
    shares = np.array([row, column]) / image.depth.shape
    if not (0 < depth < SURE_RANGE_M and np.abs(shares - 0.5).max() < 0.5 - BORDER_SHARE):
        return False
    return bool(image.depth[round(row), round(column)] > depth - SAME_M / 6)


def _load(file: Path) -> Remembered:
    with np.load(file) as saved:
        if (version := int(saved["version"])) > FORMAT_VERSION:
            raise ValueError(f"a newer kcare wrote format {version}")
        length_m, whole = saved["size"].tolist()
        size, date, model = Size(length_m, bool(whole)), float(saved["date"]), str(saved["model"])
        picture = saved["picture"].tobytes()
        return Remembered(
            file.stem, saved["position"].reshape(3), size, date, model, saved["embedding"], picture
        )
