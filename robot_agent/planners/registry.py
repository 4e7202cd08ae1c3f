"""The planners that this robot has: its own, and those of other packages."""

import pkgutil
from importlib.metadata import entry_points

from kcare_core.codes import ConfigError
from kcare_core.text.names import choices, fold
from robot_agent.planners.protocol import Planner

ENTRY_POINTS = "kcare.planners"
_BUILT_IN = {
    "sage": "robot_agent.planners.sage:Sage",
    "react": "robot_agent.planners.react:React",
    "program": "robot_agent.planners.program:Programmer",
}


def planner_named(name: str) -> Planner:
    """Create the built-in or installed planner of this name. Raises ConfigError."""
    known = {fold(point.name): point.value for point in entry_points(group=ENTRY_POINTS)}
    known |= _BUILT_IN
    if fold(name) not in known:
        raise ConfigError(f"planner: unknown planner '{name}'; valid choices: {choices(known)}")
    try:
        return pkgutil.resolve_name(known[fold(name)])()
    except Exception as error:  # Another package's import can raise anything.
        raise ConfigError(f"the {ENTRY_POINTS} entry point {name}: {error!r}") from error
