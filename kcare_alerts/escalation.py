"""The schedule on which each recipient is sent one alert. Times are on a monotonic clock."""

import math
from collections.abc import Sequence

from kcare_alerts.config import AlertsConfig
from kcare_alerts.recipients import Recipient

RETRY_S, FAST_RETRY_WINDOW_S, LATER_RETRY_S = 5.0, 3600.0, 20.0
"""A failed send is retried after RETRY_S, or after LATER_RETRY_S once that window has passed."""
UNREACHED_S = 6.0
"""How long the next rank waits while the current rank's message has reached nobody."""
NOTICE_SLOWDOWN = 12.0
"""How many times more slowly an alert that is not urgent escalates and repeats."""


class Escalation:
    """The progress of one alert: the rank it has reached, and when each recipient is due."""

    def __init__(self, now: float, urgent: bool, rank: int = 0) -> None:
        self._began = self._escalated_at = now
        self._pace, self._rank = 1.0 if urgent else NOTICE_SLOWDOWN, rank
        self._due: dict[Recipient, float] = {}
        self.reached: set[Recipient] = set()

    def escalate(self, now: float, recipients: Sequence[Recipient], config: AlertsConfig) -> None:
        """Move on to the next rank if the current one has had its time to answer."""
        named = [each for each in recipients if each.rank == self._rank and each.person]
        heard = not self.reached.isdisjoint(named or recipients)
        wait_s = 60 * config.escalate_minutes * self._pace
        later = [each.rank for each in recipients if each.rank > self._rank]
        if later and now - self._escalated_at >= (wait_s if heard else min(wait_s, UNREACHED_S)):
            self._rank, self._escalated_at = min(later), now

    def is_due(self, recipient: Recipient, now: float) -> bool:
        return recipient.rank <= self._rank and now >= self._due.get(recipient, -math.inf)

    def delivered(self, recipient: Recipient, now: float, config: AlertsConfig) -> None:
        """Record a successful send, and schedule its repeat."""
        self.reached.add(recipient)
        self._due[recipient] = now + 60 * config.repeat_minutes * self._pace

    def failed(self, recipient: Recipient, now: float) -> None:
        """Record a failed send, and schedule its retry."""
        self._due[recipient] = now + (
            RETRY_S if now - self._began < FAST_RETRY_WINDOW_S else LATER_RETRY_S
        )
