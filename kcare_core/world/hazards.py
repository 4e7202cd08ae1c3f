"""Which things are hot or sharp now: by the site, by their names, or by what someone has said."""

import math

from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.messages import HotThings
from kcare_core.config.site import Site
from kcare_core.home.hazards import hazard_of


class HazardView:
    """The hazards of things, including the warnings of heat that the agent has heard."""

    def __init__(self, bus: Bus, site: Site) -> None:
        self._bus, self._site, self._hot_until = bus, site, dict[str, float]()
        bus.subscribe(ports.HOT_THINGS, self._hear)

    def _hear(self, said: HotThings) -> None:
        self._hot_until = dict(zip(said.names, said.until, strict=False))

    def of(self, name: str) -> str:
        """Return `hot`, `sharp` or an empty string for an object."""
        if self._bus.now() < self._hot_until.get(name, -math.inf):
            return "hot"
        return hazard_of(self._site, name)
