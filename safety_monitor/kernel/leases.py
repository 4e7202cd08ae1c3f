"""Leases, which say who may command each resource. They are the only ownership in kcare."""

import itertools
from collections import deque
from dataclasses import dataclass

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Revocation
from kcare_core.config.robot import RESOURCES, Resource
from kcare_core.text.names import choices

GLANCE, AUTONOMY, TELEOP, FALLBACK = -1, 0, 100, 200
"""The priorities of leases. A client can ask for one from AUTONOMY up to just under TELEOP."""
FIRST_COMMAND_S = 2.0
"""How long a new lease waits for its first command."""
LAPSE_S = 0.5
"""How long a lease outlives a command. A loaded process stalls for up to 0.3 s."""
REVOCATIONS_KEPT = 16
MAX_OWNER_LENGTH = 100


@dataclass
class Lease:
    """The right to command one resource until `expires`. Commands name it by its token."""

    resource: Resource
    owner: str
    priority: int
    token: int
    expires: float
    idle: bool = False
    """Whether its last command was to stand still. If so, it lapses without a revocation."""


class Leases:
    """The leases that are held, by resource, and the latest revocations."""

    def __init__(self, now: float) -> None:
        self.held: dict[Resource, Lease] = {}
        self.revocations: deque[Revocation] = deque(maxlen=REVOCATIONS_KEPT)
        # From the clock, so that no token of an earlier monitor is good with this one.
        self._tokens = itertools.count(int(now * 1e6) + 1)

    def grant(self, resource: str, owner: str, priority: int, now: float) -> Lease:
        """Return a new lease on a resource, and revoke one of a lower priority.

        Raises Failure with BUSY if it is held at the same or a higher priority.
        """
        if resource not in RESOURCES:
            raise Failure(
                Code.BAD_INPUT,
                f"unknown resource '{resource[:MAX_OWNER_LENGTH]}';"
                f" valid choices: {choices(RESOURCES)}",
            )
        owner = owner[:MAX_OWNER_LENGTH]
        if holder := self.held.get(resource):
            if priority <= holder.priority:
                raise Failure(Code.BUSY, f"the {resource} is in use by {holder.owner}")
            self.revoke(holder, Failure(Code.BUSY, f"{owner} took the {resource}"), now)
        lease = Lease(resource, owner, priority, next(self._tokens), now + FIRST_COMMAND_S)
        self.held[resource] = lease
        return lease

    def find(self, token: int) -> Lease | None:
        return next((lease for lease in self.held.values() if lease.token == token), None)

    def release(self, lease: Lease) -> None:
        del self.held[lease.resource]

    def revoke(self, lease: Lease, why: Failure, now: float) -> None:
        """End a lease, and record why for its owner."""
        self.release(lease)
        self.revocations.append(Revocation(now, lease.resource, lease.token, why.code, why.message))

    def expire(self, now: float) -> None:
        """End the leases whose time has run out."""
        for lease in list(self.held.values()):
            if now > lease.expires and lease.idle:
                self.release(lease)
            elif now > lease.expires:
                silence = f"{lease.owner} sent no command for the {lease.resource} in time"
                self.revoke(lease, Failure(Code.TIMEOUT, silence), now)
