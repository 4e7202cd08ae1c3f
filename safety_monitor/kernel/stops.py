"""The robot's stop state, and the file by which a latched stop outlives the monitor."""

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
    """Return the path of the file that exists while a stop is latched.

    A simulator never shares one with a real robot.
    """
    return storage.robot_file("stops", scope, simulated, ".json")


class Stops:
    """Whether the robot is stopped and why: by a latched stop, or by the manager's hold."""

    def __init__(self, file: Path | None) -> None:
        self._file = file
        self.latched = self._saved = _read(file) if file and file.exists() else ""
        """The reason for the first latched stop, or "". Only a reset clears it."""
        self.count = 0
        """How many stops there have been, so that one during a reset is noticed."""
        self.causes: dict[str, str] = {}
        """The causes that are still present and would stop the robot again at once, by source."""
        self.mild = False
        """Whether only a spoken stop or a contact has latched it, so that it may still back off."""
        self.spoken = False
        """Whether only spoken stops have latched it."""
        self.assisting = False
        """Whether a spoken stop is eased, so that the robot may move slowly for someone in need."""
        self.hold = STARTING
        """The reason for the stop that the manager makes and releases, or ""."""

    @property
    def failure(self) -> Failure | None:
        """The failure that commands get while the robot is stopped, or None."""
        if self.latched:
            return Failure(Code.ESTOP, f"the robot is stopped: {self.latched}; {HOW_TO_RESET}")
        return Failure(Code.NODE_LOST, self.hold) if self.hold else None

    @property
    def firm(self) -> Failure | None:
        """The same as `failure`, but None while the robot may still back off and let go."""
        return self.failure if self.hold or not self.mild else None

    def latch(self, reason: str, mild: bool = False) -> None:
        """Latch a stop. If one is latched already, its reason stays."""
        self.mild = mild and (self.mild or not self.latched)
        self.spoken = reason == CALLED_OUT and (self.spoken or not self.latched)
        self.latched, self.count, self.assisting = self.latched or reason, self.count + 1, False

    def assist(self) -> None:
        """Ease a spoken stop, so that the robot may move slowly.

        Raises Failure for any other stop.
        """
        if (failure := self.failure) and (self.hold or not self.spoken):
            raise failure
        self.latched, self.assisting = "", True

    def hold_for(self, reason: str) -> None:
        """Set the manager's hold, or release it with an empty reason.

        A hold also ends assistance, since the node that would have ended it may be the one lost.
        """
        self.hold = reason
        if reason and self.assisting:
            self.latch(CALLED_OUT, mild=True)

    def report(self, source: str, cause: str, mild: bool = False) -> None:
        """Record a source's cause for a stop, and latch it if it is new.

        An empty cause is one that has gone. The stop that it made stays.
        """
        if not cause:
            self.causes.pop(source, None)
        elif source not in self.causes:
            self.causes[source] = cause
            self.latch(cause, mild)

    def reset(self) -> None:
        """Release the latched stop. Raises Failure while a cause is still present."""
        if self.causes:
            raise Failure(Code.ESTOP, f"the robot stays stopped: {'; '.join(self.causes.values())}")
        self.latched, self.assisting = "", False
        if self.hold == STARTING:
            self.hold = ""

    def save(self) -> None:
        """Write or remove the stop file.

        Call it after the braking is sent, as a disk can be slow.
        """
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
    """Return the reason in a stop file. A file that cannot be read still counts as a stop."""
    try:
        return str(json.loads(file.read_bytes())["reason"]) or f"{file} exists"
    except (OSError, ValueError, LookupError, TypeError):
        return f"{file} exists and cannot be read"
