"""When each recipient is due to hear of one alert. Times are on a clock that cannot step."""

import math
from collections.abc import Sequence

from kcare_alerts.config import AlertsConfig
from kcare_alerts.recipients import Recipient

RETRY_S, STUBBORN_S, LATER_RETRY_S = 5.0, 3600.0, 20.0
"""After a failure an address is tried again after the first, or past the second after the third."""
UNREACHED_S = 6.0
"""While a rank's message has reached nobody, the next rank waits only this long."""
UNHURRIED = 12.0
"""A notice climbs and repeats this many times more slowly."""


class Escalation:
    def __init__(self, now: float, urgent: bool, rank: int = 0) -> None:
        self._began = self._climbed = now
        self._pace, self._rank = 1.0 if urgent else UNHURRIED, rank
        self._due: dict[Recipient, float] = {}
        self.reached: set[Recipient] = set()

    def climb(self, now: float, recipients: Sequence[Recipient], config: AlertsConfig) -> None:
        named = [each for each in recipients if each.rank == self._rank and each.person]
        heard = not self.reached.isdisjoint(named or recipients)
        wait_s = 60 * config.escalate_minutes * self._pace
        later = [each.rank for each in recipients if each.rank > self._rank]
        if later and now - self._climbed >= (wait_s if heard else min(wait_s, UNREACHED_S)):
            self._rank, self._climbed = min(later), now

    def is_due(self, recipient: Recipient, now: float) -> bool:
        return recipient.rank <= self._rank and now >= self._due.get(recipient, -math.inf)

    def delivered(self, recipient: Recipient, now: float, config: AlertsConfig) -> None:
        self.reached.add(recipient)
        self._due[recipient] = now + 60 * config.repeat_minutes * self._pace

    def failed(self, recipient: Recipient, now: float) -> None:
        self._due[recipient] = now + (RETRY_S if now - self._began < STUBBORN_S else LATER_RETRY_S)
