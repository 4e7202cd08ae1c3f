"""Hold-to-drive. The base moves only while fresh commands keep coming."""

import asyncio
import time
from collections.abc import Callable

from pydantic import BaseModel, ConfigDict, Field

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Velocity
from kcare_core.config.robot import BaseConfig

SPEED_SHARE = 0.5
"""The top speed in teleop, as a share of the base's limits."""
HOLD_S, REPEAT_S = 0.3, 0.05
LATE_S = 1.0
"""How old the sender's view may be. A command that is based on an older pulse is refused."""


class DriveCommand(BaseModel):
    """A viewer's drive command, with each speed as a share of the top speed in teleop."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    linear: float = Field(ge=-1, le=1)
    angular: float = Field(ge=-1, le=1)
    sent: float
    """The `sent` of the newest pulse that the viewer has received."""


class Teleop:
    """A publisher of one driver's velocity, which stops the base when the commands stop."""

    def __init__(
        self, publish: Callable[[Velocity], None], now: Callable[[], float], base: BaseConfig
    ) -> None:
        self._publish, self._now, self._base = publish, now, base
        self.driver: object = None
        self._timer: asyncio.TimerHandle | None = None

    def drive(self, driver: object, drive: DriveCommand) -> None:
        """Drive as commanded for the next HOLD_S. Raises Failure if the command is late."""
        if not 0 <= time.monotonic() - drive.sent <= LATE_S:
            self.let_go(driver)
            raise Failure(Code.TIMEOUT, "the connection is too slow to drive")
        if self._timer:
            self._timer.cancel()
        self.driver = driver
        self._repeat(drive, time.monotonic() + HOLD_S)

    def let_go(self, driver: object) -> None:
        """Stop the base, if `driver` is the one who is driving it."""
        if self._timer and driver is self.driver:
            self._timer.cancel()
            self.driver = self._timer = None
            self._publish(Velocity(self._now(), 0.0, 0.0))

    def _repeat(self, drive: DriveCommand, until: float) -> None:
        if time.monotonic() >= until:
            self.let_go(self.driver)
            return
        linear, angular = self._base.max_speed, self._base.max_turn_rate
        twist = SPEED_SHARE * linear * drive.linear, SPEED_SHARE * angular * drive.angular
        self._publish(Velocity(self._now(), *twist))
        self._timer = asyncio.get_running_loop().call_later(REPEAT_S, self._repeat, drive, until)
