"""Spoken announcements of a run's milestones, in the language of the request."""

from collections.abc import Iterable

from kcare_core.comms.bus import Bus, Publisher
from kcare_core.comms.messages import Atom
from kcare_core.comms.tracing import Announcement
from kcare_core.config.site import Site
from robot_agent.language.replies import describe_achieved, reply, to_second_person
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import vocabulary


class Announcer:
    """Words and publishes the announcements of one run."""

    def __init__(self, bus: Bus, publisher: Publisher[Announcement], site: Site) -> None:
        self._bus, self._publisher, self._site, self.language = bus, publisher, site, "en"
        self._last = ""

    def words(self, which: str, text: str = "") -> str:
        """Return the reply named `which`, with `text` filled in."""
        return to_second_person(vocabulary(self.language).replies[which].format(text=text))

    def about(self, which: str, name: str) -> str:
        """Return the reply named `which`, about the object or place `name`."""
        return reply(Names(self._site, vocabulary(self.language)), which, name=name)

    def done(self, atoms: Iterable[Atom]) -> str:
        """Return a sentence that says these goals were achieved."""
        return describe_achieved(Names(self._site, vocabulary(self.language)), atoms)

    def say(self, text: str) -> None:
        self._last = text
        self._publisher.publish(Announcement(self._bus.now(), text, self.language))

    def ask(self, text: str) -> None:
        """Put a question to the person before the robot. It is spoken in quiet hours too."""
        self._publisher.publish(Announcement(self._bus.now(), text, self.language, True, True))

    def finish(self, text: str) -> None:
        """Announce the closing words, unless they repeat the last announcement."""
        if text != self._last:
            self.say(text)
