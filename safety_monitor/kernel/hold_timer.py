"""A timer that fails a command once the monitor has held it still for too long."""

from kcare_core.codes import Code, Failure

MAX_HOLD_S = 4.0
"""How long a resource may be held still before its command fails.

It is long enough for a person to walk past, or for a stalled sensor to come back.
"""


class HoldTimer:
    """Why a resource is slowed or held now, and since when it has been held still."""

    def __init__(self) -> None:
        self.reason = ""
        self._held_since: float | None = None

    @property
    def holding(self) -> bool:
        return self._held_since is not None

    def slow(self, reason: str = "") -> None:
        """Note that the resource is not held: it is slowed for `reason`, if there is one."""
        self.reason, self._held_since = reason, None

    def hold(self, reason: str, code: Code, now: float) -> None:
        """Note that the resource is held still. Raises Failure once that has lasted MAX_HOLD_S."""
        self.reason = reason
        if self._held_since is None:
            self._held_since = now
        if now - self._held_since > MAX_HOLD_S:
            raise Failure(code, reason)
