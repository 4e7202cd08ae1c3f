"""The poses that AMCL is given to start from."""

import asyncio
import logging
import math
from dataclasses import replace

from kcare.backends.nav2.parameters import OWN_NAMESPACE
from kcare_core.codes import ConfigError, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, next_on
from kcare_core.comms.signals import PoseEstimate, PoseGuess
from kcare_core.config.setup import Setup

logger = logging.getLogger(__name__)

SILENT_S = 1.0
"""How long the pose may be missing before AMCL is asked whether it has one."""
ANSWER_S = 3.0
"""How long a pose that AMCL has latched may take to arrive."""
SPREAD = 0.1
"""The spread of a pose that kcare knows. AMCL narrows a wider one only while the robot moves."""


class InitialPoses:
    """Passes `initialpose` on to AMCL, and gives an AMCL that has no pose the last known one.

    At first that is the site's `start`.
    """

    def __init__(self, bus: Bus, setup: Setup) -> None:
        if setup.grid.origin.yaw:
            raise ConfigError(f"{setup.site.map_path}: origin: AMCL needs a yaw of 0")
        space = (setup.settings.nav2_namespace or OWN_NAMESPACE).rstrip("/")
        theirs = replace(ports.INITIAL_POSE, name=f"{space}/initialpose")
        self._bus, self._guesses = bus, bus.publisher(theirs)
        self._estimates = ports.Topic(f"{space}/amcl_pose", PoseGuess, "latched")
        self._pose, self._heard = setup.site.start, -math.inf
        if not self._pose:
            logger.warning("the site has no `start`; give AMCL a pose with `kcare site locate`")
        if bus.resolve(theirs.name) != bus.resolve(ports.INITIAL_POSE.name):
            bus.subscribe(ports.INITIAL_POSE, self._pass_on)

    def note(self, estimate: PoseEstimate) -> None:
        """Keep a pose that came from AMCL, in case it is restarted."""
        self._pose, self._heard = estimate.pose, self._bus.now()

    async def run(self) -> None:
        """Give AMCL a pose whenever it listens and has none, until cancelled."""
        while True:
            await asyncio.sleep(SILENT_S)
            asked = self._guesses.wanted and self._is_silent()
            if asked and not await self._has_pose() and self._pose and self._is_silent():
                self._guesses.publish(PoseGuess(self._bus.now(), self._pose, SPREAD))

    def _is_silent(self) -> bool:
        return self._bus.now() - self._heard > SILENT_S

    async def _has_pose(self) -> bool:
        """Return whether AMCL has a pose. It is also silent while it only lacks scans."""
        try:
            await next_on(self._bus, self._estimates, ANSWER_S)
        except Failure:
            return False
        return True

    def _pass_on(self, guess: PoseGuess) -> None:
        if math.isfinite(sum(guess.pose)):
            self._pose = guess.pose
            self._guesses.publish(guess)
