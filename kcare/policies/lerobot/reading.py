"""A dataset's episodes as a policy's memory: each from its start to its first grasp."""

import itertools
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pydantic import ValidationError
from scipy.spatial.transform import Rotation

from kcare.policies.lerobot import ACTION, POSE, WIDTH
from kcare.policies.lerobot.dataset import Dataset, Row
from kcare_core.codes import ConfigError
from kcare_core.config.files import explain
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics
from kcare_core.remote.policy_io import Mismatch, actions_of, inputs_of
from kcare_core.text.names import choices
from kcare_skills.policies.card import Card
from kcare_skills.policies.contracts import (
    JOINT,
    closing,
    per_si,
    placeholder_sources,
    preflight,
    widths,
)
from kcare_skills.policies.memory.episodes import Episode, EpisodeStep, pose_of
from kcare_skills.policies.memory.store import MAX_NODES, MAX_TRAJECTORIES

MAX_PIXEL_BYTES = 2_000_000_000


def read_dataset(root: Path, card: Card, robot: RobotConfig) -> tuple[list[Episode], list[str]]:
    """Return a dataset's episodes, and sentences on what was left out. Raises ConfigError."""
    if unfit := next((f for f in preflight(card, robot) if f.level == "error"), None):
        raise ConfigError(f"{card.name}: {unfit.field}: expected {unfit.expected}")
    try:
        return _Reader(Dataset(root), card, robot).read()
    except ValidationError as error:
        raise ConfigError(f"{root}/meta/info.json: {explain(error.errors()[0])}") from error
    except (OSError, ValueError, TypeError, RuntimeError, pa.ArrowException, Mismatch) as error:
        raise ConfigError(f"{root}: {error!s:.300}") from error
    except (KeyError, IndexError) as error:
        raise ConfigError(f"{root}: it lacks {error!s:.200}") from error


class _Reader:
    def __init__(self, dataset: Dataset, card: Card, robot: RobotConfig) -> None:
        self._dataset, self._card, self._robot = dataset, card, robot
        self._kinematics, self._placeholder_sources = Kinematics(robot), placeholder_sources(robot)
        has = dataset.info.features
        # Depth is not kept.
        names = [n for n, each in card.inputs.items() if not each.source[0].endswith("_depth")]
        self._inputs = {name: card.feature(name) for name in names}
        for name, feature in self._inputs.items():
            if feature not in has:
                fix = f"set inputs.{name}.dataset to one of {choices(has)}"
                raise ValueError(f"it has no feature '{feature}'; {fix}")
        if card.actions and round(card.actions.rate_hz) != round(dataset.info.fps):
            rates = f"{dataset.info.fps:g} frames a second, and the card {card.actions.rate_hz:g}"
            raise ValueError(f"it has {rates}")
        self._action = "actions" if "actions" in has else ACTION
        own = [name for name in (POSE, WIDTH) if name in has]
        self._features = [*self._inputs.values(), *own, *[self._action] * bool(card.actions)]

    def read(self) -> tuple[list[Episode], list[str]]:
        episodes, notes, graspless, size = list[Episode](), [], 0, 0
        for rows in self._dataset.episodes(self._features):
            if len(episodes) == MAX_TRAJECTORIES or size > MAX_PIXEL_BYTES:
                notes.append("The rest would not fit in its memory.")
                break
            if not (rows := self._to_grasp(rows)):
                graspless += 1
                continue
            task = self._dataset.tasks[rows[0]["task_index"]]
            episodes.append(Episode(task, moments := self._moments(rows, task), source="import"))
            size += len(moments) * sum(np.size(v) for v in moments[0].observation.values())
        if not episodes:
            raise ValueError("no episode closes the gripper; check actions.open and actions.closed")
        return episodes, notes + [f"{graspless} never close the gripper."] * bool(graspless)

    def _to_grasp(self, rows: list[Row]) -> list[Row]:
        """Return an episode's rows up to its first grasp. kcare's own end there already."""
        if (declared := self._card.actions) and POSE not in rows[0]:
            closed = closing(declared, np.array([row[self._action] for row in rows]))
            grasps = np.flatnonzero(closed[1:] & ~closed[:-1])
            rows = rows[: grasps[0] + 2] if len(grasps) else []
        return rows[-MAX_NODES:]

    def _moments(self, rows: list[Row], task: str) -> list[EpisodeStep]:
        card, has, moments = self._card, self._dataset.info.features, []
        columns = [
            self._dataset.images(feature, rows)
            if has[feature].dtype in ("image", "video")
            else [np.atleast_1d(np.array(row[feature], card.inputs[name].dtype)) for row in rows]
            for name, feature in self._inputs.items()
        ]
        for row, *values in zip(rows, *columns, strict=True):
            observation = {n: self._fitted(n, v) for n, v in zip(self._inputs, values, strict=True)}
            sources, action = self._sources(observation), np.empty(0, np.float32)
            if card.actions:
                action = actions_of(
                    card.actions, np.array([row[self._action]], card.actions.dtype)
                )[0]
            tool = pose_of(np.array(row[POSE])) if POSE in row else self._tool(sources)
            width = float(row.get(WIDTH, sources.get("gripper_width", [0.0])[0]))
            if not all(np.isfinite(each).all() for each in (tool, *sources.values())):
                raise ValueError(f"episode {row['episode_index']} holds NaN or infinity")
            stamp = row["frame_index"] / self._dataset.info.fps
            moments.append(EpisodeStep(stamp, observation | {"prompt": task}, tool, width, action))
        return moments

    def _fitted(self, name: str, value: Array) -> Array:
        """Convert a stored value to the card's input.

        A dataset holds what the policy saw, maybe at another size, so an image is not rotated
        again.
        """
        declared = self._card.inputs[name]
        steps = tuple(step for step in declared.steps if step != "rotate_180")
        as_stored = declared.model_copy(update={"source": ("value",), "steps": steps})
        return inputs_of({name: as_stored}, {"value": value})[name]

    def _sources(self, observation: dict[str, Any]) -> dict[str, Array]:
        """Split an observation's vectors back into their sources in SI units, undoing the card."""
        sources = {}
        for name, value in observation.items():
            if value.ndim == 1:
                declared = self._card.inputs[name]
                parts = np.split(
                    value, np.cumsum(widths(declared.source, self._placeholder_sources))[:-1]
                )
                for source, part, unit in itertools.zip_longest(
                    declared.source, parts, declared.units
                ):
                    sources[source] = part / per_si(unit, self._robot)
        return sources

    def _tool(self, sources: dict[str, Array]) -> Array:
        """Return the tool's pose, from the sources' tool pose or else from their joints.

        States are relative to the grasp, so a joint that the dataset lacks may stand anywhere.
        """
        arm = self._robot.arm
        if "tool_quaternion" in sources:
            sources["axis_angle(tool_quaternion)"] = Rotation.from_quat(
                sources["tool_quaternion"]
            ).as_rotvec()
        if sources.keys() >= {*(pose := ("tool_position", "axis_angle(tool_quaternion)"))}:
            return pose_of(np.concatenate([sources[name] for name in pose]))
        if not any(JOINT + name in sources for name in arm.joints):
            raise ValueError(f"it has no {POSE}, and the card's inputs hold no joints or tool pose")
        stow = zip(arm.joints, arm.poses.stow, strict=True)
        return self._kinematics.tool(
            [sources.get(JOINT + name, [usual])[0] for name, usual in stow]
        )
