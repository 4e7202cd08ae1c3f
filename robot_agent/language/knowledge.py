"""What a request is read against, and the answers to questions about it."""

from collections.abc import Iterable, Sequence

from kcare_core.comms.messages import Atom
from kcare_core.config.site import CLOSABLE
from robot_agent.language.replies import reply
from robot_agent.language.words.names import Names


class Knowledge:
    """The agent's state as the parser needs it: where objects are, and what is held."""

    def __init__(self, state: Iterable[Atom] = (), mentioned: Sequence[str] = ()) -> None:
        """`mentioned` are the objects of the last request."""
        self.state = atoms = sorted(state)
        self.whereabouts = {atom[1]: atom[2] for atom in atoms if atom[0] == "expected"}
        self.origins = {atom[1]: atom[2] for atom in atoms if atom[0] == "came_from"}
        """Where the robot has fetched each object from."""
        self.held = self._all("holding")
        self.taught = self._all("taught")
        """The names, such as "my mug", whose thing a person has shown to the robot."""
        liked = sorted((int(atom[2]), atom[1]) for atom in atoms if atom[0] == "prefers")
        self.preferred = [name for _, name in liked]
        """The objects that a person prefers, the latest stated first."""
        self.mentioned = self.held or list(mentioned)

    def _all(self, predicate: str) -> list[str]:
        return [atom[1] for atom in self.state if atom[0] == predicate]

    def where(self, names: Names, name: str) -> str:
        """Return a reply that says where an object, a place or a person is."""
        site = names.site
        if name in self.held:
            return reply(names, "held", name=name)
        if place := self.whereabouts.get(name):
            seen = name in self._all("seen")
            return reply(names, "seen_at" if seen else "usually_at", name=name, place=place)
        if site.kind(name) == "object":
            return reply(names, "nowhere", name=name)
        room, said = names.room_of(name), []
        if room:
            said.append(reply(names, "stands_in", names.spoken(room), name=name))
        if site.kind(name) in CLOSABLE:
            ajar = name in self._all("ajar")
            said.append(reply(names, "stands_open" if ajar else "stands_closed", name=name))
        return " ".join(said) or reply(names, "no_answer", name=name)

    def contents(self, names: Names, place: str) -> str:
        """Return a reply that lists what is believed to be at a place."""
        there = [n for n, at in self.whereabouts.items() if place in (at, names.site.ground(at))]
        return reply(names, "contents" if there else "no_contents", place=place, names=there)

    def handed(self, names: Names, name: str) -> str:
        """Return a reply that says whether and when an object was last handed over."""
        if ("perhaps_handed", name) in self.state:
            return reply(names, "perhaps_handed", name=name)
        minutes = next((atom[2] for atom in self.state if atom[:2] == ("handed", name)), "")
        return reply(names, "handed" if minutes else "not_handed", minutes, name=name)

    def about_robot(self, names: Names, question: str) -> str:
        """Return a reply about the robot's load, its position or its abilities."""
        if question == "load":
            return reply(names, "held" if self.held else "empty_hand", name=self.held)
        if question == "position":
            here = self._all("robot_at")
            return reply(names, "position" if here else "no_position", names=here)
        return reply(names, "abilities")
