"""Writing a dataset of LeRobot's version 3.0, with its images inside the tables."""

import io
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from PIL import Image
from pyarrow import parquet

from kcare.policies.lerobot import ACTION, POSE, WIDTH
from kcare_core.codes import ConfigError
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_skills.policies.card import Card
from kcare_skills.policies.memory.embedding import is_image
from kcare_skills.policies.memory.episodes import Episode, vector
from kcare_skills.policies.observer import SAMPLE_S

DATA = "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
_INDEXED_BY_TASK = {
    "index_columns": ["task"],
    "column_indexes": [],
    "columns": [
        {
            "name": name,
            "field_name": name,
            "pandas_type": kind,
            "numpy_type": numpy,
            "metadata": None,
        }
        for name, kind, numpy in (("task_index", "int64", "int64"), ("task", "unicode", "object"))
    ],
    "pandas_version": "2.0.0",
}
"""The pandas metadata of the table of tasks, since LeRobot takes their text from the index."""


def write_dataset(folder: Path, card: Card, robot: RobotConfig, episodes: Iterable[Episode]) -> int:
    """Write the episodes into a new or empty folder, and return their number.

    The dataset appears whole or not at all. Raises ConfigError.
    """
    try:
        if folder.exists() and any(folder.iterdir()):
            raise ConfigError(f"{folder}: it is not empty; name a new folder")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            count = _write(made := Path(scratch) / "dataset", card, robot, episodes)
            made.replace(folder)
    except OSError as error:
        raise ConfigError(f"{folder}: {error.strerror}") from error
    return count


def _write(root: Path, card: Card, robot: RobotConfig, episodes: Iterable[Episode]) -> int:
    fps = round(card.actions.rate_hz if card.actions else 1 / SAMPLE_S)
    tasks, rows, frames = dict[str, int](), list[dict[str, Any]](), 0
    numbers: dict[str, list[Array]] = {}
    for index, episode in enumerate(episodes):
        steps = np.arange(len(episode.moments))
        columns: dict[str, Any] = _columns(card, episode) | {
            "timestamp": (steps / fps).astype(np.float32)[:, None],
            "frame_index": steps[:, None],
            "episode_index": np.full((len(steps), 1), index),
            "index": frames + steps[:, None],
            "task_index": np.full(
                (len(steps), 1), tasks.setdefault(episode.instruction, len(tasks))
            ),
        }
        table = pa.table({name: _column(values) for name, values in columns.items()})
        _save(root / DATA.format(chunk_index=0, file_index=index), table)
        for name, values in columns.items():
            kept = values[:, ::8, ::8].reshape(-1, 3, 1, 1) / 255 if is_image(values[0]) else values
            numbers.setdefault(name, []).append(kept)
        rows.append(
            {
                "episode_index": index,
                "tasks": [episode.instruction],
                "length": len(steps),
                "data/chunk_index": 0,
                "data/file_index": index,
                "dataset_from_index": frames,
                "dataset_to_index": (frames := frames + len(steps)),
                "meta/episodes/chunk_index": 0,
                "meta/episodes/file_index": 0,
            }
        )
    if not rows:
        raise ConfigError(f"the memory of {card.name} is empty")
    _save(root / "meta/episodes/chunk-000/file-000.parquet", pa.Table.from_pylist(rows))
    listed = pa.table({"task_index": [*tasks.values()], "task": [*tasks]})
    _save(
        root / "meta/tasks.parquet",
        listed.replace_schema_metadata({"pandas": json.dumps(_INDEXED_BY_TASK)}),
    )
    info = {
        "codebase_version": "v3.0",
        "robot_type": robot.path.stem,
        "fps": fps,
        "total_episodes": len(rows),
        "total_frames": frames,
        "total_tasks": len(tasks),
        "splits": {"train": f"0:{len(rows)}"},
        "data_path": DATA,
        "video_path": None,
        "features": {name: _feature(values[0]) for name, values in columns.items()},
    }
    stats = {name: _stats(np.concatenate(parts), frames) for name, parts in numbers.items()}
    for name, content in (("info", info), ("stats", stats)):
        (root / f"meta/{name}.json").write_text(json.dumps(content, indent=2))
    return len(rows)


def _columns(card: Card, episode: Episode) -> dict[str, Array]:
    moments, names = (
        episode.moments,
        [n for n in card.inputs if n in episode.moments[0].observation],
    )
    columns = {card.feature(n): np.array([each.observation[n] for each in moments]) for n in names}
    if card.actions:
        columns[ACTION] = np.array([each.action for each in moments], np.float32)
    columns[POSE] = vector(np.array([each.tool for each in moments])).astype(np.float32)
    columns[WIDTH] = np.array([[each.gripper_width] for each in moments], np.float32)
    return columns


def _column(values: Array) -> pa.Array:
    if is_image(values[0]):
        kind = pa.struct({"bytes": pa.binary(), "path": pa.string()})
        return pa.array([{"bytes": _png(image), "path": None} for image in values], kind)
    if values.shape[1:] == (1,):
        return pa.array(values[:, 0])
    column = pa.array(values.ravel())
    for size in values.shape[:0:-1]:
        column = pa.FixedSizeListArray.from_arrays(column, size)
    return column


def _png(image: Array) -> bytes:
    Image.fromarray(image).save(file := io.BytesIO(), "png", compress_level=1)
    return file.getvalue()


def _feature(value: Array) -> dict[str, Any]:
    if is_image(value):
        return {"dtype": "image", "shape": value.shape, "names": ["height", "width", "channels"]}
    return {"dtype": value.dtype.name, "shape": value.shape, "names": None}


def _stats(values: Array, frames: int) -> dict[str, Any]:
    named = {name: getattr(values, name)(axis=0) for name in ("min", "max", "mean", "std")}
    named |= {f"q{n:02}": np.quantile(values, n / 100, axis=0) for n in (1, 10, 50, 90, 99)}
    return {name: value.tolist() for name, value in named.items()} | {"count": [frames]}


def _save(file: Path, table: pa.Table) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    parquet.write_table(table, file)
