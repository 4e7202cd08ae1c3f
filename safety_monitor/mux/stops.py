"""Why the robot is stopped, and the file by which a latched stop outlives the monitor."""

import json
import logging
from pathlib import Path

from kcare_core import storage
from kcare_core.codes import Code, Failure

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
STARTING = "the safety_monitor node has just started"
HOW_TO_RESET = "`kcare reset` or safety/reset releases it"


def stop_file(scope: str, simulated: bool) -> Path:
    """It exists while a stop is latched. A simulator never shares one with a real robot."""
    return storage.folder("stops") / f"{scope}{'-simulated' * simulated}.json"


class Stops:
    def __init__(self, file: Path | None) -> None:
        self._file = file
        self.latched = self._saved = _read(file) if file and file.exists() else ""
        """What stopped the robot first. Only a reset clears it."""
        self.count = 0
        """How many stops there have been, so that one during a reset is noticed."""
        self.causes: dict[str, str] = {}
        """What would stop the robot again at once, by its source."""
        self.mild = False
        """Whether nothing but words or a contact has latched it, so that it may back off."""
        self.hold = STARTING
        """The stop that the manager makes and releases."""

    @property
    def failure(self) -> Failure | None:
        if self.latched:
            return Failure(Code.ESTOP, f"the robot is stopped: {self.latched}; {HOW_TO_RESET}")
        return Failure(Code.NODE_LOST, self.hold) if self.hold else None

    @property
    def firm(self) -> Failure | None:
        """The failure, unless the robot may still back off and let go."""
        return self.failure if self.hold or not self.mild else None

    def latch(self, reason: str, mild: bool = False) -> None:
        self.mild = mild and (self.mild or not self.latched)
        self.latched, self.count = self.latched or reason, self.count + 1

    def report(self, source: str, cause: str, mild: bool = False) -> None:
        """An empty cause is one that has gone. The stop that it made stays."""
        if not cause:
            self.causes.pop(source, None)
        elif source not in self.causes:
            self.causes[source] = cause
            self.latch(cause, mild)

    def reset(self) -> None:
        """Raises Failure while a cause is there."""
        if self.causes:
            raise Failure(Code.ESTOP, f"the robot stays stopped: {'; '.join(self.causes.values())}")
        self.latched = ""
        if self.hold == STARTING:
            self.hold = ""

    def save(self) -> None:
        """Call it once the braking is on its way, as a disk can be slow."""
        if self._file and self.latched != self._saved:
            self._saved = self.latched
            try:
                if self.latched:
                    content = {"version": FORMAT_VERSION, "reason": self.latched}
                    self._file.write_text(json.dumps(content))
                else:
                    self._file.unlink(missing_ok=True)
            except OSError as error:
                logger.error("a restart will not know of this stop or reset: %s", error)


def _read(file: Path) -> str:
    """A file that cannot be read is still a stop."""
    try:
        return str(json.loads(file.read_bytes())["reason"]) or f"{file} exists"
    except (OSError, ValueError, LookupError, TypeError):
        return f"{file} exists and cannot be read"
