"""Which things are dangerous now: by the site, by their names, or by what someone has said."""

import math

from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.messages import Warnings
from kcare_core.config.site import Site
from kcare_core.home.hazards import hazard_of, is_flame


class HazardView:
    """The hazards of things, including the warnings that the agent has heard."""

    def __init__(self, bus: Bus, site: Site) -> None:
        self._bus, self._site, self._until = bus, site, dict[tuple[str, str], float]()
        bus.subscribe(ports.WARNINGS, self._hear)

    def _hear(self, said: Warnings) -> None:
        lists = zip(said.hazards, said.names, said.until, strict=False)
        self._until = {(hazard, name): until for hazard, name, until in lists}

    def of(self, name: str) -> str:
        """Return `poisonous`, `hot`, `sharp` or an empty string for an object."""
        said = (hazard for hazard in ("poisonous", "hot") if self._warned(hazard, name))
        return next(said, hazard_of(self._site, name))

    def kept_from_people(self, name: str) -> bool:
        """Return whether an object may not even be left on the table beside a person."""
        return self._warned("poisonous", name) or is_flame(self._site, name)

    def _warned(self, hazard: str, name: str) -> bool:
        return self._bus.now() < self._until.get((hazard, name), -math.inf)
