"""The declared way from an observation to a policy's inputs, and from its reply to actions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from PIL import Image

from kcare.doctor.finding import Finding
from kcare.jobs.config import Actions, Input, Remote
from kcare.jobs.targets.protocol import Facts
from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array
from kcare_core.names import choices


class Mismatch(Failure):
    """Data that does not fit its contract."""

    def __init__(self, code: str, field: str, expected: object, found: object, fix: str) -> None:
        self.finding = Finding("error", code, field, str(expected), str(found)[:300], fix)
        super().__init__(Code.PRECONDITION, f"{field}: expected {expected}; found {found!s:.300}")


def inputs_of(declared: Mapping[str, Input], observation: Mapping[str, Any]) -> dict[str, Array]:
    """Raises Mismatch."""
    return {name: _input(name, each, observation) for name, each in declared.items()}


def _input(name: str, declared: Input, observation: Mapping[str, Any]) -> Array:
    def wrong(expected: object, found: object, fix: str) -> Mismatch:
        return Mismatch("observation", name, expected, found, f"{fix}, in the target's adapter")

    parts = []
    for source in declared.source:
        turn = re.fullmatch(r"axis_angle\((.+)\)", source)
        if not isinstance(part := observation.get(key := turn[1] if turn else source), np.ndarray):
            raise wrong(f"an array '{key}'", choices(map(str, observation)), "correct `source`")
        if part.dtype != declared.dtype and "cast" not in declared.steps:
            raise wrong(declared.dtype, f"{part.dtype} in '{key}'", "add the step `cast`")
        if (turn and part.shape != (4,)) or (declared.source[1:] and part.ndim != 1):
            raise wrong(
                "a quaternion" if turn else "vectors to join", part.shape, "correct `source`"
            )
        parts.append(_axis_angle(part) if turn else part)
    value = np.concatenate(parts).astype(declared.dtype) if parts[0].ndim else parts[0]
    if {"rotate_180", "resize"} & {*declared.steps}:
        if value.ndim != 3 or value.shape[2] != 3 or value.dtype != np.uint8 or not value.size:
            raise wrong("an RGB image of uint8", f"{value.dtype} {value.shape}", "correct `steps`")
        value = np.ascontiguousarray(value[::-1, ::-1]) if "rotate_180" in declared.steps else value
        if "resize" in declared.steps and len(declared.shape) == 3:
            size = declared.shape[1], declared.shape[0]
            value = np.asarray(Image.fromarray(value).resize(size, Image.Resampling.BILINEAR))
    if value.shape != declared.shape:
        raise wrong(declared.shape, value.shape, "correct `shape`, or add the step `resize`")
    return value


def _axis_angle(quaternion: Array) -> Array:
    """From x, y, z, w. The angle runs to a whole turn, as in LIBERO's training data."""
    sine = np.sqrt(1 - (w := float(np.clip(quaternion[3], -1, 1))) ** 2)
    return quaternion[:3] * (2 * np.arccos(w) / sine if sine else 0.0)


def actions_of(declared: Actions, reply: object, clamp: Sequence[float]) -> tuple[Array, int]:
    """The chunk to send, and how many of its numbers were clamped. Raises Mismatch."""

    def wrong(expected: object, found: object, fix: str) -> Mismatch:
        return Mismatch("action", "actions", expected, found, fix)

    if not isinstance(reply, np.ndarray) or reply.shape[1:] != (declared.size,) or not len(reply):
        found = getattr(reply, "shape", type(reply).__name__)
        raise wrong(f"(T, {declared.size})", found, "use a policy for this target")
    if reply.dtype != declared.dtype and "cast" not in declared.steps:
        raise wrong(declared.dtype, reply.dtype, "add `cast` to adapter.actions.steps")
    if len(reply) > declared.chunk and "cut" not in declared.steps:
        raise wrong(f"at most {declared.chunk}", len(reply), "add `cut` to adapter.actions.steps")
    if not np.isfinite(chunk := reply[: declared.chunk]).all():
        raise wrong("finite numbers", "NaN or infinity", "mend the policy")
    clamped = np.clip(chunk, np.negative(clamp), clamp)
    return clamped.astype(declared.dtype), int((clamped != chunk).sum())


def contracts(config: Remote, described: Mapping[str, Any], facts: Facts) -> Iterator[Finding]:
    """The adapter against what the target says of itself, and against an imported skill runtime."""
    ours, theirs = config.adapter.actions, _part(described, "action_contract")
    skill = _part(_part(facts.skillruntime, "output_contract"), "action")
    fix = "correct adapter.actions, or use another target"
    for whose, contract in (("target", theirs), ("skillruntime", skill)):
        wanted = {"shape": ["T", ours.size], "dtype": ours.dtype}
        if whose == "skillruntime":
            wanted |= {
                k: theirs[k] for k in ("representation", "frame", "normalized") if k in theirs
            }
        for key, value in wanted.items():
            needed = whose == "target" and key == "shape"
            if (needed or key in contract) and str(found := contract.get(key)) != str(value):
                yield Finding(
                    "error", "action", f"{whose}.{key}", str(value), f"{found!s:.200}", fix
                )
    if isinstance(most := theirs.get("max_chunk_size"), int) and ours.chunk > most:
        yield Finding("error", "action", "chunk", f"at most {most}", str(ours.chunk), fix)
    has, sensors = (
        _part(described, "observation_schema"),
        _part(facts.skillruntime, "requires").get("sensors"),
    )
    for sensor in sensors if isinstance(sensors, list) else ():
        if not any(str(sensor) in (key, str(key).rpartition(".")[2]) for key in has):
            yield Finding(
                "error",
                "sensor",
                str(sensor),
                "present",
                choices(map(str, has)),
                "use another target",
            )


def _part(mapping: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    return part if isinstance(part := mapping.get(key), dict) else {}
