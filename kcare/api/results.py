"""A goal's result as the JSON that the command line, HTTP and MCP all give."""

import json
from collections.abc import Iterable
from typing import Any

from kcare_core.comms import messages as m
from kcare_core.comms.planning import Plan


def fields_of(result: m.Outcome) -> dict[str, Any]:
    """Return a result's JSON fields, other than its code and its message."""
    if isinstance(result, m.TaskResult):
        fields = {n: getattr(result, n) for n in ("run_id", "goals", "options", "llm_calls")}
        return fields | {"steps": _steps(result.steps)}
    if isinstance(result, m.Observation):
        return {"observed": result.observed, "data": json.loads(result.data or "{}")}
    if isinstance(result, Plan):
        status = "planned" if result.success else "clarify" if result.options else ""
        return {
            "goals": result.goals if result.success else (),
            "steps": [{"skill": step.name, "inputs": step.inputs} for step in result.steps],
            "options": result.options,
            "llm_calls": result.llm_calls,
            "program": result.program,
        } | ({"status": status} if status else {})
    return {}


def _steps(steps: Iterable[m.StepReport]) -> list[dict[str, str]]:
    return [
        {"skill": step.name, "inputs": step.inputs, "state": step.state, "detail": step.detail}
        for step in steps
    ]
