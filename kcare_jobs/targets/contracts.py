"""Checks of a remote target's adapter against what the target and a skill runtime declare."""

from collections.abc import Iterator, Mapping
from typing import Any

from kcare_core.finding import Finding
from kcare_core.text.names import choices
from kcare_jobs.config import RemoteTargetConfig
from kcare_jobs.targets.protocol import StoreFacts


def contracts(
    config: RemoteTargetConfig, described: Mapping[str, Any], facts: StoreFacts
) -> Iterator[Finding]:
    """Yield each mismatch between the adapter, the target and an imported skill runtime."""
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
