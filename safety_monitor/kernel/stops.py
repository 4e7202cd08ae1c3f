"""Why the robot is stopped, and the file by which a latched stop outlives the monitor."""

import json
import logging
from pathlib import Path

from kcare_core import storage
from kcare_core.codes import Code, Failure
from kcare_core.comms.safety_reasons import CALLED_OUT

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
STARTING = "the safety_monitor node has just started"
HOW_TO_RESET = "`kcare reset` or safety/reset releases it"


def stop_file(scope: str, simulated: bool) -> Path:
    """It exists while a stop is latched. A simulator never shares one with a real robot."""
    return storage.robot_file("stops", scope, simulated, ".json")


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
        self.spoken = False
        """Whether nothing but words has."""
        self.assisting = False
        """Whether such a stop is eased, so that the robot may move slowly for someone in need."""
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
        self.spoken = reason == CALLED_OUT and (self.spoken or not self.latched)
        self.latched, self.count, self.assisting = self.latched or reason, self.count + 1, False

    def assist(self) -> None:
        """Raises Failure for a stop that anything but words has made."""
        if (failure := self.failure) and (self.hold or not self.spoken):
            raise failure
        self.latched, self.assisting = "", True

    def hold_for(self, reason: str) -> None:
        """Whoever would have ended the assistance may be the node that is lost."""
        self.hold = reason
        if reason and self.assisting:
            self.latch(CALLED_OUT, mild=True)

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
        self.latched, self.assisting = "", False
        if self.hold == STARTING:
            self.hold = ""

    def save(self) -> None:
        """Call it once the braking is on its way, as a disk can be slow."""
        reason = self.latched or CALLED_OUT * self.assisting
        if self._file and reason != self._saved:
            self._saved = reason
            try:
                if reason:
                    content = {"version": FORMAT_VERSION, "reason": reason}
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
