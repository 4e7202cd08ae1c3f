"""The files of a LeRobot dataset, of version 2 or 3."""

import io
import itertools
import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import imageio_ffmpeg
import numpy as np
from PIL import Image
from pyarrow import compute, parquet
from pydantic import BaseModel, Field

from kcare_core.codes import ConfigError
from kcare_core.config.files import MAX_FILE_BYTES
from kcare_core.geometry import Array

Row = dict[str, Any]


class Feature(BaseModel):
    """A feature's entry in `meta/info.json`."""

    dtype: str


class Info(BaseModel):
    """The fields of `meta/info.json` that kcare reads."""

    codebase_version: str = Field(pattern=r"^v[23]\.\d+$")
    fps: float = Field(gt=0)
    features: dict[str, Feature]
    chunks_size: int = Field(default=1000, gt=0)
    video_path: str | None = Field(default=None, pattern=r"^([^{}]|\{\w+(:0?\dd)?\})*$")


class Dataset:
    """A reader of a LeRobot dataset's folder."""

    def __init__(self, root: Path) -> None:
        self._root = root
        with (root / "meta/info.json").open("rb") as file:
            self.info = Info.model_validate(json.loads(file.read(MAX_FILE_BYTES)))
        self._old = self.info.codebase_version.startswith("v2")

    @cached_property
    def tasks(self) -> dict[int, str]:
        """The text of each task, by its index."""
        if self._old:
            lines = (self._root / "meta/tasks.jsonl").read_bytes().splitlines()
            rows = [json.loads(line) for line in lines if line.strip()]
        else:
            rows = parquet.read_table(self._root / "meta/tasks.parquet").to_pylist()
        return {row["task_index"]: row.get("task") or row["__index_level_0__"] for row in rows}

    def episodes(self, features: Sequence[str]) -> Iterator[list[Row]]:
        """Yield each episode's rows in order, with those of `features` that are not videos."""
        stored = [name for name in features if self.info.features[name].dtype != "video"]
        columns = [*dict.fromkeys([*stored, "episode_index", "frame_index", "task_index"])]
        for file in sorted((self._root / "data").rglob("*.parquet")):
            table = parquet.read_table(file, columns=columns)
            for index in table["episode_index"].unique():
                rows = table.filter(compute.field("episode_index") == index)
                yield rows.sort_by("frame_index").to_pylist()

    def images(self, feature: str, rows: Sequence[Row]) -> Iterator[Array]:
        """Yield a feature's RGB image for each of `rows`, which must be consecutive."""
        if self.info.features[feature].dtype != "video":
            for cell in (row[feature] for row in rows):
                file = io.BytesIO(cell["bytes"]) if cell["bytes"] else self._inside(cell["path"])
                yield np.asarray(Image.open(file).convert("RGB"))
            return
        file, begins_s = self._video(feature, rows[0]["episode_index"])
        at_s = max(begins_s + (rows[0]["frame_index"] - 0.25) / self.info.fps, 0)
        options = ["-protocol_whitelist", "file", "-ss", f"{at_s:.4f}"]
        with closing(
            imageio_ffmpeg.read_frames(
                str(file), input_params=options, output_params=["-fps_mode", "passthrough"]
            )
        ) as frames:
            width, height = next(frames)["size"]
            for frame in itertools.islice(frames, len(rows)):
                yield np.frombuffer(frame, np.uint8).reshape(height, width, 3)

    @cached_property
    def _listed(self) -> dict[int, Row]:
        files = sorted((self._root / "meta/episodes").rglob("*.parquet"))
        return {r["episode_index"]: r for f in files for r in parquet.read_table(f).to_pylist()}

    def _video(self, feature: str, episode: int) -> tuple[Path, float]:
        where = {"episode_index": episode, "episode_chunk": episode // self.info.chunks_size}
        if not self._old:
            row, keys = self._listed[episode], ("chunk_index", "file_index", "from_timestamp")
            where = {key: row[f"videos/{feature}/{key}"] for key in keys}
        name = (self.info.video_path or "").format(video_key=feature, **where)
        return self._inside(name), where.get("from_timestamp", 0.0)

    def _inside(self, name: str) -> Path:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise ConfigError(f"{self._root}: it names a file outside itself: {name[:200]}")
        return (self._root / name).absolute()
