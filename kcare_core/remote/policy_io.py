"""Declared conversions from an observation to a policy's inputs, and from its reply to actions."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import numpy as np
from PIL import Image, ImageOps
from pydantic import Field

from kcare_core.codes import Code, Failure
from kcare_core.config.files import AnyCase, AnySnakeCase, Listed, Strict, Words
from kcare_core.finding import Finding
from kcare_core.geometry import Array
from kcare_core.text.names import choices

Step = Annotated[Literal["rotate_180", "resize", "pad", "cast"], AnySnakeCase]


class PolicyInput(Strict):
    """One value that the policy takes, and how it is made from an observation."""

    source: Annotated[Words, Field(min_length=1)]
    """Keys of the observation. Several are joined end to end. `axis_angle(KEY)` converts one."""
    dtype: Annotated[Literal["uint8", "float32", "float64"], AnyCase]
    shape: Annotated[tuple[Annotated[int, Field(ge=1, le=4096)], ...], Listed] = ()
    """The shape that the policy expects. Without it, the value is sent in the shape that it has."""
    steps: Annotated[tuple[Step, ...], Listed] = ()
    """The conversions to apply. `pad` resizes an image unstretched, and fills the rest with black.
    """


class Actions(Strict):
    """The format of a policy's actions, and the conversions allowed to reach it."""

    size: int = Field(ge=1, le=256)
    """How many numbers one action has."""
    dtype: Annotated[Literal["float32", "float64"], AnyCase] = "float32"
    chunk: int = Field(default=4, ge=1, le=1000)
    """The most actions that are sent at once."""
    steps: Annotated[tuple[Annotated[Literal["cut", "cast"], AnyCase], ...], Listed] = ()


class Mismatch(Failure):
    """Data that does not fit its contract."""

    def __init__(self, code: str, field: str, expected: object, found: object, fix: str) -> None:
        self.finding = Finding("error", code, field, str(expected), str(found)[:300], fix)
        super().__init__(Code.PRECONDITION, f"{field}: expected {expected}; found {found!s:.300}")


def key_of(source: str) -> str:
    """Return the observation key that a source names, without any `axis_angle(...)` around it."""
    return re.sub(r"^axis_angle\((.+)\)$", r"\1", source)


def inputs_of(
    declared: Mapping[str, PolicyInput], observation: Mapping[str, Any]
) -> dict[str, Array]:
    """Return a policy's inputs, made from an observation. Raises Mismatch if it does not fit."""
    return {name: _input(name, each, observation) for name, each in declared.items()}


def _input(name: str, declared: PolicyInput, observation: Mapping[str, Any]) -> Array:
    def wrong(expected: object, found: object, fix: str) -> Mismatch:
        return Mismatch("observation", name, expected, found, f"{fix}, in the adapter")

    parts = []
    for source in declared.source:
        turn = (key := key_of(source)) != source
        if not isinstance(part := observation.get(key), np.ndarray):
            raise wrong(f"an array '{key}'", choices(map(str, observation)), "correct `source`")
        if part.dtype != declared.dtype and "cast" not in declared.steps:
            raise wrong(declared.dtype, f"{part.dtype} in '{key}'", "add the step `cast`")
        if (turn and part.shape != (4,)) or (declared.source[1:] and part.ndim != 1):
            raise wrong(
                "a quaternion" if turn else "vectors to join", part.shape, "correct `source`"
            )
        parts.append(_axis_angle(part) if turn else part)
    value = np.concatenate(parts).astype(declared.dtype) if parts[0].ndim else parts[0]
    if {"rotate_180", "resize", "pad"} & {*declared.steps}:
        if value.ndim != 3 or value.shape[2] != 3 or value.dtype != np.uint8 or not value.size:
            raise wrong("an RGB image of uint8", f"{value.dtype} {value.shape}", "correct `steps`")
        value = np.ascontiguousarray(value[::-1, ::-1]) if "rotate_180" in declared.steps else value
        if {"resize", "pad"} & {*declared.steps} and len(declared.shape) == 3:
            size = declared.shape[1], declared.shape[0]
            fit = ImageOps.pad if "pad" in declared.steps else Image.Image.resize
            value = np.asarray(fit(Image.fromarray(value), size, Image.Resampling.BILINEAR))
    if declared.shape and value.shape != declared.shape:
        raise wrong(declared.shape, value.shape, "correct `shape`, or add the step `resize`")
    return value


def _axis_angle(quaternion: Array) -> Array:
    """Return a quaternion (x, y, z, w) as a rotation vector.

    The angle runs to a whole turn, as in LIBERO's training data.
    """
    sine = np.sqrt(1 - (w := float(np.clip(quaternion[3], -1, 1))) ** 2)
    return quaternion[:3] * (2 * np.arccos(w) / sine if sine else 0.0)


def actions_of(declared: Actions, reply: object) -> Array:
    """Return the (T, size) chunk of actions in a reply. Raises Mismatch if it does not fit."""

    def wrong(expected: object, found: object, fix: str) -> Mismatch:
        return Mismatch("action", "actions", expected, found, fix)

    if not isinstance(reply, np.ndarray) or reply.shape[1:] != (declared.size,) or not len(reply):
        found = getattr(reply, "shape", type(reply).__name__)
        raise wrong(f"(T, {declared.size})", found, "use a policy for this robot")
    if reply.dtype != declared.dtype and "cast" not in declared.steps:
        raise wrong(declared.dtype, reply.dtype, "add `cast` to actions.steps")
    if len(reply) > declared.chunk and "cut" not in declared.steps:
        raise wrong(f"at most {declared.chunk}", len(reply), "add `cut` to actions.steps")
    if not np.isfinite(chunk := reply[: declared.chunk]).all():
        raise wrong("finite numbers", "NaN or infinity", "mend the policy")
    return chunk.astype(declared.dtype)
