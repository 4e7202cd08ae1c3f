"""Heeding what people say is hot or poisonous, whether or not their words are a request."""

from collections.abc import Callable

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.config.site import Site
from kcare_core.home.hazards import warns_of
from kcare_core.world.hazards import HazardView
from robot_agent.language.replies import reply
from robot_agent.language.warnings import things_said_to_be
from robot_agent.language.words.names import Names
from robot_agent.language.words.text import plain
from robot_agent.language.words.vocabulary import detect
from robot_agent.memory.beliefs import Beliefs


class WarningHandler:
    """Keeps warnings in the beliefs, publishes them for the skills, and tells a carer of poison."""

    def __init__(
        self, bus: Bus, site: Site, beliefs: Beliefs, alert: Callable[[str], None]
    ) -> None:
        self._bus, self._site, self._beliefs, self._alert = bus, site, beliefs, alert
        self._warnings, self._hazards = bus.publisher(ports.WARNINGS), HazardView(bus, site)

    def hear(self, text: str) -> str:
        """Take note of a text's warnings, and return a reply if it has any."""
        replies, now = [], self._bus.now()
        for hazard in warns_of(plain(text)):
            names = Names(self._site, detect(text))
            if not (things := things_said_to_be(hazard, text, names)):
                continue
            known = self._beliefs.state((), now)
            if hazard == "poisonous" and (new := [n for n in things if (hazard, n) not in known]):
                said = f"Someone said that there is poison in the {', '.join(new)}"
                self._alert(f'{said}: "{text}". Please take it away.')
            self._beliefs.learn([(hazard, name) for name in things], now, "request")
            replies.append(reply(names, f"noted_{hazard}", names=things))
        if replies:
            self.publish()
        return " ".join(replies)

    def load_is_harmful(self) -> bool:
        """Return whether what the gripper holds may be hot, sharp or poisonous.

        After a restart the agent does not know what that is, so any warning may be of it.
        """
        names = self._beliefs.held or (name for _, name in self._beliefs.warned)
        return any(map(self._hazards.of, names))

    def publish(self) -> None:
        if warned := self._beliefs.warned:
            hazards, names = zip(*warned, strict=True)
            self._warnings.publish(m.Warnings(hazards, names, tuple(warned.values())))
