"""Which one device may command the robot."""

import math
import time
from collections.abc import Callable

from kcare_core.codes import Code, Failure
from kcare_web.auth.accounts import Session

LAPSE_S = 30.0
"""A holder who has been gone this long holds nothing."""
ID_LENGTH = 12


class ControlLock:
    def __init__(self, tell: Callable[[dict[str, str] | None], None]) -> None:
        """`tell` hears of each new holder."""
        self._tell, self._seen = tell, -math.inf
        self._holder: Session | None = None
        tell(None)

    def holds(self, session: Session) -> bool:
        return bool(self._holder and self._holder.digest == session.digest)

    def take(self, session: Session, take_over: bool = False) -> None:
        """Raises Failure with BUSY."""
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
        if self.holds(session):
            self._seen = time.monotonic()

    def lapse(self) -> None:
        if self._holder and time.monotonic() - self._seen > LAPSE_S:
            self._hand_to(None)

    def _hand_to(self, session: Session | None) -> None:
        self._holder = session
        self._tell({"name": session.name, "device": device_of(session)} if session else None)


def device_of(session: Session) -> str:
    """Tells two devices of one account apart, and signs nobody in."""
    return session.digest[:ID_LENGTH]
