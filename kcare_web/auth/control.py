"""The lock that decides which one device may command the robot."""

import math
import time
from collections.abc import Callable

from kcare_core.codes import Code, Failure
from kcare_web.auth.accounts import Session

LAPSE_S = 30.0
"""How long the holder may be absent before it loses control."""
ID_LENGTH = 12


class ControlLock:
    """A lock that gives one signed-in device at a time control of the robot."""

    def __init__(self, tell: Callable[[dict[str, str] | None], None]) -> None:
        """Start with no holder. `tell` is called with each new holder, or None."""
        self._tell, self._seen = tell, -math.inf
        self._holder: Session | None = None
        tell(None)

    def holds(self, session: Session) -> bool:
        return bool(self._holder and self._holder.digest == session.digest)

    def take(self, session: Session, take_over: bool = False) -> None:
        """Take control. Raises Failure with BUSY if another device has it, unless `take_over`."""
        self.lapse()
        if not self.holds(session):
            if self._holder and not take_over:
                raise Failure(Code.BUSY, f"{self._holder.name} has control; take over first")
            self._hand_to(session)
        self.renew(session)

    def give_up(self, session: Session) -> None:
        if self.holds(session):
            self._hand_to(None)

    def renew(self, session: Session) -> None:
        """Restart the holder's timeout, if this session is the holder."""
        if self.holds(session):
            self._seen = time.monotonic()

    def lapse(self) -> None:
        """Release the lock if its holder has been absent for LAPSE_S."""
        if self._holder and time.monotonic() - self._seen > LAPSE_S:
            self._hand_to(None)

    def _hand_to(self, session: Session | None) -> None:
        self._holder = session
        self._tell({"name": session.name, "device": device_of(session)} if session else None)


def device_of(session: Session) -> str:
    """Return an id that tells an account's devices apart, and cannot be used to sign in."""
    return session.digest[:ID_LENGTH]
