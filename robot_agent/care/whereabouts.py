"""Telling the skills where someone says that a person is."""

import re

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.config.site import Site
from kcare_core.text.names import unicode
from robot_agent.language.goals import MAX_REQUEST_LENGTH
from robot_agent.language.replies import reply
from robot_agent.language.whereabouts import read_whereabouts
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import detect

MAX_CLAUSES = 8


class WhereaboutsHandler:
    def __init__(self, bus: Bus, site: Site) -> None:
        self._bus, self._site, self._said = bus, site, bus.publisher(ports.WHEREABOUTS)

    def hear(self, text: str) -> str:
        """Pass on what a request says of where someone is. Return a reply if it says no more."""
        if len(text) > MAX_REQUEST_LENGTH:
            return ""
        names = Names(self._site, detect(text))
        if not (stated := read_whereabouts(unicode(text), names)):
            return ""
        self._said.publish(m.Whereabouts(self._bus.now(), stated.person, stated.place))
        return "" if stated.rest else reply(names, "noted_place", place=stated.place)

    def hear_call(self, text: str) -> None:
        """Do the same for a call for help, in which the statement may stand anywhere."""
        for clause in re.findall(r"\w[^,.;!?]*", text[:MAX_REQUEST_LENGTH])[:MAX_CLAUSES]:
            self.hear(clause)
