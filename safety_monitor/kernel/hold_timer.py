"""What holds a resource back now, and for how long it has held it still."""

from kcare_core.codes import Code, Failure

PATIENCE_S = 4.0
"""Long enough for a person to walk past, or for a stalled sensor to come back."""


class HoldTimer:
    def __init__(self) -> None:
        self.reason = ""
        self._held_since: float | None = None

    @property
    def holding(self) -> bool:
        return self._held_since is not None

    def slow(self, reason: str = "") -> None:
        self.reason, self._held_since = reason, None

    def hold(self, reason: str, code: Code, now: float) -> None:
        """Raises Failure once the resource has been held for PATIENCE_S."""
        self.reason = reason
        if self._held_since is None:
            self._held_since = now
        if now - self._held_since > PATIENCE_S:
            raise Failure(code, reason)
