"""Where the agent believes that objects are. A belief guides a plan; it never verifies a goal."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kcare_core.comms.messages import Atom
from kcare_core.config.site import CLOSABLE, SHELVED, Site
from kcare_core.home.hazards import is_restricted, person_at
from kcare_core.home.unlisted import is_object
from robot_agent.memory.location import ObjectLocation

if TYPE_CHECKING:  # The planner needs no database, which is slow to load.
    from robot_agent.memory.store import MemoryStore

WHEREABOUTS = ("on", "in", "delivered", "expected")
WARNED_S = {"hot": 1800.0, "poisonous": 7 * 86400.0}
"""How long a thing is taken to have a hazard, once someone has said that it has."""
MAX_UNLISTED = 100
"""How many unlisted objects are remembered. Past that, the oldest belief is forgotten."""


class Beliefs:
    """The believed places of objects, with open drawers, hand-overs and preferences."""

    def __init__(
        self, site: Site, now: float, store: "MemoryStore | None" = None, feels_force: bool = True
    ) -> None:
        """Start from the site file, and then apply what is stored.

        What is stored about a place that the site no longer has is ignored, but not deleted.
        """
        self._site, self._store, self._feels_force = site, store, feels_force
        self.objects = {
            name: ObjectLocation(item.at, now, "site") for name, item in site.objects.items()
        }
        self.ajar: set[str] = set()
        """The drawers and cabinets that were last seen open."""
        self.held: set[str] = set()
        """What was last seen in the gripper."""
        self._taught: set[str] = set()
        self._handed: dict[str, float] = {}
        self.warned: dict[tuple[str, str], float] = store.warnings() if store else {}
        """Until when each warning holds, by its hazard and its object."""
        self._carried: set[str] = set()
        self._origins: dict[str, str] = {}
        self._preferred = store.preferences() if store else []
        if store:
            places = {None, *site.locations}
            for name, belief in store.whereabouts().items():
                if is_object(site, name) and belief.place in places:
                    self.objects[name] = belief
            self.ajar = {place for place in store.ajar() if site.kind(place) in CLOSABLE}
            self._handed = store.last_handovers()

    def learn(self, atoms: Iterable[Atom], now: float, source: str) -> None:
        """Update the beliefs from atoms that were observed or stated."""
        for predicate, *names in atoms:
            # To see again that someone has it is no second hand-over.
            if predicate == "delivered" and names[0] in self._carried:
                self._carried.remove(names[0])
                self._handed[names[0]] = now
                if self._store:
                    self._store.keep_handover(names[0], names[1], now)
            if predicate in WHEREABOUTS:
                under = self.objects.get(names[1])  # What is stacked is where its base is.
                self._believe(
                    names[0], ObjectLocation(under.place if under else names[1], now, source)
                )
            elif predicate == "holding":
                self._carried.add(names[0])
                self._note_origin(names[0])
                self._believe(names[0], ObjectLocation(None, now, source))
                self.held = {names[0]}
            elif predicate == "unlocated":
                self.forget(names[0], now, source)
            elif predicate in WARNED_S:
                self.warned = {each: until for each, until in self.warned.items() if now < until}
                self.warned[predicate, names[0]] = now + WARNED_S[predicate]
                if self._store:
                    self._store.keep_warnings(self.warned)
            elif predicate == "prefers":
                self._preferred.append(names[0])
                if self._store:
                    self._store.keep_preference(names[0], now)
            elif predicate in ("open", "closed"):
                (self.ajar.add if predicate == "open" else self.ajar.discard)(names[0])
                if self._store:
                    self._store.keep_ajar(names[0], predicate == "open")

    def forget(self, name: str, now: float, source: str) -> None:
        """Mark an object's place as unknown. Drop it if it is neither listed nor taught."""
        if name in self._site.objects or name in self._taught:
            self._believe(name, ObjectLocation(None, now, source))
        else:
            self._drop(name)

    def place_of(self, name: str) -> str | None:
        return belief.place if (belief := self.objects.get(name)) else None

    def teach(self, names: Iterable[str], now: float) -> None:
        """Set all the names, such as "my mug", whose object a person has shown to the robot."""
        self._taught = {name for name in names if is_object(self._site, name)}
        for name in sorted(self._taught):
            self.objects.setdefault(name, ObjectLocation(None, now, "request"))

    def _note_origin(self, name: str) -> None:
        """Note where a thing with no `at` is taken from, unless someone only put it down there."""
        place = self.place_of(name)
        if place and self._site.kind(place) in SHELVED and not self._site.item(name).at:
            put_down = name in self._origins and person_at(self._site, place)
            self._origins[name] = self._origins[name] if put_down else place

    def _drop(self, name: str) -> None:
        self.held.discard(name)
        if self.objects.pop(name, None) and self._store:
            self._store.drop_belief(name)

    def _believe(self, name: str, belief: ObjectLocation) -> None:
        self.objects[name] = belief
        self.held.discard(name)
        if self._store:
            self._store.keep_belief(name, belief)
        lasting = {*self._site.objects, *self._taught}
        if len(unlisted := [each for each in self.objects if each not in lasting]) > MAX_UNLISTED:
            older = (each for each in unlisted if each != name and each not in self.held)
            self._drop(min(older, key=lambda each: self.objects[each].stamp))

    def state(self, observed: Iterable[Atom], now: float) -> frozenset[Atom]:
        """Return the planning state: what was observed, and where to look for what is not held."""
        atoms = {*observed, *(("ajar", place) for place in self.ajar)}
        atoms |= {("wipes", name) for name, item in self._site.objects.items() if item.wipes}
        atoms |= {("came_from", n, at) for n, at in self._origins.items() if n in self.objects}
        atoms |= {("taught", name) for name in self._taught}
        atoms |= {warning for warning, until in self.warned.items() if now < until}
        if not self._feels_force:
            atoms.add(("no_force_sensing",))
        for rank, name in enumerate(dict.fromkeys(reversed(self._preferred))):
            atoms.add(("prefers", name, str(rank)))
        for name, stamp in self._handed.items():
            if not is_restricted(self._site, name):  # The dose ledger covers restricted ones.
                atoms.add(("handed", name, str(max(0, int((now - stamp) // 60)))))
        for name, belief in self.objects.items():
            if ("holding", name) in atoms:
                continue
            if belief.place:
                atoms.add(("expected", name, belief.place))
            if belief.place and belief.source not in ("site", "request"):
                atoms.add(("seen", name))
            # What a person has, or a bin, may have been put down anywhere since.
            if not belief.place or self._site.kind(belief.place) in ("person", "bin"):
                atoms.add(("unlocated", name))
        return frozenset(atoms)
