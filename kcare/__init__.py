"""kcare's entry points: the Python API, the command line and the wiring of the node graph."""

import pkgutil
from typing import TYPE_CHECKING, Any

from kcare_core import extras

if TYPE_CHECKING:
    from kcare.api.robot import AsyncRobot, Question, Result, Robot
    from kcare_core.codes import Code, ConfigError, Failure
    from kcare_core.tasks import Task, race, together
    from kcare_jobs.client import Jobs
    from kcare_jobs.model import Job

__all__ = [
    "AsyncRobot",
    "Code",
    "ConfigError",
    "Failure",
    "Job",
    "Jobs",
    "Question",
    "Result",
    "Robot",
    "Task",
    "race",
    "together",
]

_MODULES = {
    "Job": "kcare_jobs.model",
    "Jobs": "kcare_jobs.client",
    **dict.fromkeys(("AsyncRobot", "Question", "Result", "Robot"), "kcare.api.robot"),
    **dict.fromkeys(("Code", "ConfigError", "Failure"), "kcare_core.codes"),
    **dict.fromkeys(("Task", "race", "together"), "kcare_core.tasks"),
}


def __getattr__(name: str) -> Any:
    """Import a public name on first use.

    Every node and command imports this package, and must start quickly.
    """
    if name not in _MODULES:
        raise AttributeError(f"module 'kcare' has no attribute '{name}'")
    with extras.explained(f"kcare.{name}"):
        return pkgutil.resolve_name(f"{_MODULES[name]}:{name}")
