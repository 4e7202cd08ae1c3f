"""The goals of each kind of clause. An object that the site does not list keeps its spoken name."""

from dataclasses import dataclass, field

from kcare_core.comms.messages import Atom
from kcare_core.config.site import CLOSABLE, Kind
from kcare_core.home.hazards import (
    hazard_of,
    is_corded,
    is_flimsy,
    is_lifeline,
    is_near_person,
    table_for,
)
from robot_agent.language.answers import Answers
from robot_agent.language.endpoints import Endpoint, places_of, source_and_destination
from robot_agent.language.grounding import SPEAKER, Grounder, speakers
from robot_agent.language.knowledge import Knowledge
from robot_agent.language.replies import not_understood, refused, reply
from robot_agent.language.syntax.clauses import QUESTIONS, Clause, Location
from robot_agent.language.syntax.mentions import Mention
from robot_agent.language.waste import is_waste
from robot_agent.language.words.names import Names

PREDICATES = {"surface": "on", "drawer": "in", "cabinet": "in", "bin": "in", "person": "delivered"}
STATES: dict[str, tuple[str, tuple[Kind, ...], str]] = {
    "open": ("open", CLOSABLE, "only_closable"),
    "close": ("closed", CLOSABLE, "only_closable"),
    "wipe": ("wiped", ("surface",), "only_surface"),
    "turn.on": ("switched_on", ("switch",), "only_switch"),
    "turn.off": ("switched_off", ("switch",), "only_switch"),
}
"""For a verb: its goal, the kinds of place that can have it, and the reply for any other."""


@dataclass
class Reading:
    """The goals of a request, and what else it says about objects."""

    goals: list[Atom] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    """Where the person said that an object is."""
    mentioned: list[str] = field(default_factory=list)
    preferred: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    """What the person shows here and now, wherever it was believed to be."""
    sought: str = ""
    """The one object whose place is asked for."""


class ClauseReader:
    """Reads the clauses of one request. Its methods raise Objection or NoAnswer."""

    def __init__(self, names: Names, known: Knowledge, answers: Answers) -> None:
        self._names, self._site, self._known, self._answers = names, names.site, known, answers
        self._grounder, self._reading = Grounder(names, known, answers), Reading()

    def read(self, clauses: list[Clause]) -> Reading:
        for index, clause in enumerate(clauses):
            later = [each for each in clauses[index + 1 :] if not each.dropped]
            if clause.dropped:
                self._read_dropped(clause)
            elif clause.verb == "show":
                self._read_shown(clause)
            elif clause.verb in QUESTIONS:
                self._read_question(clause)
            elif clause.verb in ("is", "name"):
                self._read_statement(clause, alone=len(clauses) == 1)
            elif clause.verb in STATES:
                self._read_state(clause)
            elif clause.verb in ("go", "come") or (clause.verb == "move" and self._bare(clause)):
                self._read_drive(clause, later)
            elif clause.verb == "chore":  # It is read only as a whole request.
                raise not_understood("chore_alone")
            elif clause.verb == "turn":
                raise refused("unable", clause.text)
            else:
                self._read_carry(clause, later, first=not index)
        if not self._reading.goals:
            raise not_understood("no_order")
        self._reading.mentioned = self._grounder.mentioned
        return self._reading

    def _bare(self, clause: Clause) -> bool:
        return not clause.objects and not clause.having("")

    def _read_shown(self, clause: Clause) -> None:
        """Read "this is my X" as a goal to find X. Vision then asks, and learns from the answer."""
        name = self._grounder.shown(clause.objects[0])
        self._grounder.mentioned, self._reading.shown = [name], [name]
        self._reading.goals.append(("found", name))

    def _read_dropped(self, clause: Clause) -> None:
        """Read a negated clause, which retracts what was asked of its objects.

        A later "it" still means those objects.
        """
        meanings = map(self._grounder.object_meaning, clause.objects)
        if names := [name for each in meanings if each.sure for name in each.names]:
            self._grounder.mentioned = names
        for goal in self._reading.goals if clause.verb != "name" else ():
            if goal[1] in names and self._may_mean(clause, goal):
                raise not_understood("no_order")

    def _may_mean(self, clause: Clause, goal: Atom) -> bool:
        places = [
            name for where in clause.locations for name in self._grounder.places(where.mention)
        ]
        return not places or goal[-1] in places

    def _read_question(self, clause: Clause) -> None:
        known, names, grounder = self._known, self._names, self._grounder
        subject = next(iter(clause.objects), None)
        if clause.verb in ("load", "position", "abilities"):
            said = [known.about_robot(names, clause.verb)]
        elif not subject:
            raise not_understood("unfinished")
        elif clause.verb == "what":
            said = [known.contents(names, grounder.place(subject))]
        elif clause.verb == "prefer":
            self._reading.preferred += (liked := grounder.objects(subject))
            said = [reply(names, "noted", names=liked)]
        elif grounder.places(subject):
            said = [known.where(names, grounder.place(subject))]
        else:
            subject.plural |= subject.sort == "noun"
            grounder.mentioned = grounder.objects(subject)
            answer = known.handed if clause.verb == "taken" else known.where
            said = [answer(names, name) for name in grounder.mentioned]
            if clause.verb != "taken" and len(said) == 1:
                self._reading.sought = grounder.mentioned[0]
        people = speakers(self._site.people)
        self._reading.goals.append(("told", next(iter(people), SPEAKER), " ".join(said)))

    def _read_statement(self, clause: Clause, alone: bool) -> None:
        """Read a statement, which is no order but may tell what "it" is, and where."""
        if alone and clause.verb == "is":
            return
        if not alone and clause.verb == "name":
            raise not_understood("unclear", clause.objects[0].text)
        source = next(iter(places_of(clause, self._grounder, self._names)), None)
        if alone:
            found = self._grounder.object_meaning(clause.objects[0])
            if found.names and clause.objects[0].sort == "noun" and len(clause.objects) == 1:
                chosen = self._answers.ask("fetch", found.names, self._site.objects)
                speaker = self._grounder.speaker()
                self._reading.goals += [("delivered", name, speaker) for name in chosen]
        elif clause.objects:
            self._objects(clause.objects, source)

    def _read_state(self, clause: Clause) -> None:
        predicate, kinds, only = STATES[clause.verb]
        clause.locations[:0] = [Location("", mention) for mention in clause.objects]
        ends = places_of(clause, self._grounder, self._names)
        ends = [
            e for e in ends if e.location.role != "for" and e.location.mention.sort != "speaker"
        ]
        verb = clause.verb.replace(".", " ") if self._names.words.language == "en" else clause.text
        for end in ends:
            mention = end.location.mention
            if not self._grounder.meaning(mention, self._site.places).names:
                raise refused(only, verb)
            if self._site.kind(place := self._grounder.place(mention, end.room)) not in kinds:
                raise refused(only, verb)
            self._reading.goals.append((predicate, place))
        if not ends:
            if not (fitting := [n for n in self._site.places if self._site.kind(n) in kinds]):
                raise refused(only, verb)
            self._reading.goals.append((predicate, self._answers.ask("what", fitting, fitting)[0]))

    def _read_drive(self, clause: Clause, later: list[Clause]) -> None:
        grounder = self._grounder
        clause.locations += [Location("to", mention) for mention in clause.objects]
        ends = [e for e in places_of(clause, grounder, self._names) if e.location.role != "for"]
        if leaving := [end.location for end in ends if end.location.role == "from"]:
            raise not_understood("unclear", leaving[0].text)
        vague = not ends or grounder.room(ends[0].location.mention)
        if later and later[0].objects and vague:
            return  # "Go to the kitchen and get the apple": the fetch says where.
        if len(ends) == 1 and (
            room := self._names.own_room(grounder.room(ends[0].location.mention))
        ):
            self._reading.goals.append(("in_room", room))
            return
        places = [grounder.place(end.location.mention, end.room) for end in ends]
        if not places and clause.verb == "come":
            places = [grounder.speaker()]
        elif not places:
            places = self._ask_place("where_go")
        self._reading.goals += [("robot_at", place) for place in dict.fromkeys(places)]

    def _base(self, mention: Mention) -> str:
        """Return the object to stack on, if this request has put it on a surface, or ""."""
        meaning = self._grounder.meaning(mention, self._site.objects)
        sure = meaning.sure and mention.sort == "noun" and len(meaning.names) == 1
        laid = (g[1] for g in self._reading.goals if g[0] == "on" and g[2] in self._site.places)
        is_place = self._grounder.places(mention)
        return meaning.names[0] if sure and not is_place and meaning.names[0] in laid else ""

    def _read_carry(self, clause: Clause, later: list[Clause], first: bool) -> None:
        verb, grounder, goals = clause.verb, self._grounder, self._reading.goals
        ends = places_of(clause, grounder, self._names)
        if not clause.objects and clause.having("") and clause.having("to") and first:
            raise refused("immovable", name=grounder.place(clause.having("")[0].mention))
        source, destination = source_and_destination(clause, ends)
        if verb == "discard" and source and source.location.role != "from" and not destination:
            source, destination = (None, source) if self._bins(source) else (source, None)
        elided = Mention("one" if first else "pronoun", plural=True)
        objects = self._objects(clause.objects or [elided], source)
        if verb in ("put", "move", "discard"):
            self._confirm_unseen(clause.objects)
        recipients = [end for end in ends if end.location.role == "for"]
        if verb == "discard":
            targets = [self._bin(destination)] * len(objects)
        elif source and destination and self._either_end(source, destination, objects):
            both = [grounder.place(e.location.mention, e.room) for e in (source, destination)]
            chosen = self._answers.ask("where_to", both, both, name=objects[0])
            targets = chosen[:1] * len(objects)
            for name in objects:
                self._reading.sources.pop(name, "")
        elif destination:
            on = destination.location.role == "on" or destination.location.text.startswith("onto")
            mention = destination.location.mention
            place = (on and self._base(mention)) or grounder.place(mention, destination.room, on)
            targets = [place] * len(objects)
        elif "back" in clause.marks and verb != "bring":
            homes = {n: self._site.item(n).at or self._known.origins.get(n) for n in objects}
            targets = [homes[n] or self._where_to(n) for n in objects]
        elif verb != "put" and later and self._refers_back(later[0], objects):
            return  # "Get the cup and put it on the tray": only the second part is a goal.
        elif verb == "put" and not (ends or clause.marks) and self._just_put(objects):
            return  # "Take it to the sofa and set it down".
        elif verb == "find":
            goals += [("found", name) for name in objects]
            return
        elif verb == "bring" or (verb == "take" and (recipients or self._on_floor(objects))):
            to = recipients[0].location.mention if recipients else Mention("speaker")
            targets = [grounder.place(to)] * len(objects)
        elif verb == "take" and len(objects) == 1 and (source or "away" not in clause.marks):
            self._confirm_pick(objects[0])
            goals.append(("holding", objects[0]))
            return
        else:
            targets = [self._where_to(name) for name in objects]
        for name, target in zip(objects, targets, strict=True):
            goals.append(self._carried(name, target))

    def _on_floor(self, objects: list[str]) -> bool:
        """Return whether they lie on the floor. Whoever has those picked up wants them back."""
        places = (self._reading.sources.get(n) or self._known.whereabouts.get(n) for n in objects)
        return bool(self._site.people) and all(self._site.kind(p or "") == "floor" for p in places)

    def _carried(self, name: str, target: str) -> Atom:
        """Return the goal of carrying an object to a target.

        What is hot or sharp goes on the table beside a person, and not into their hand.
        """
        site = self._site
        stacked = target in site.objects and "on"
        if not (predicate := stacked or PREDICATES.get(site.kind(target))):
            raise refused("not_a_place", name=target)
        if site.kind(target) == "bin" and not is_waste(site, name):
            self._answers.ask("bin", ["yes"], (), name=name)
        elif is_lifeline(site, name) and not is_near_person(site, target):
            self._answers.ask("lifeline", ["yes"], (), name=name)
        self._confirm_pick(name)
        if (
            target in site.people
            and (hazard_of(site, name) or ("hot", name) in self._known.state)
            and (table := table_for(site, name, target))
        ):
            return ("on", name, table)
        return (predicate, name, target)

    def _confirm_pick(self, name: str) -> None:
        """Ask whether a flimsy cup is empty, and whether a corded object is unplugged.

        An arm that cannot sense force would pull the cable out of the wall and not notice.
        """
        if name in self._known.held:
            return
        if is_flimsy(self._site, name):
            self._answers.ask("flimsy", ["yes"], (), name=name)
        if ("no_force_sensing",) in self._known.state and is_corded(self._site, name):
            self._answers.ask("unplugged", ["yes"], (), name=name)

    def _confirm_unseen(self, mentions: list[Mention]) -> None:
        """Ask before moving an unlisted, unseen object that was named without "the".

        Unlike "the bowl", "a bowl" does not say that there is one, and may be loosely meant.
        """
        listed, english = self._site.objects, self._names.words.language == "en"
        for mention in mentions if listed and english else ():
            meaning = self._grounder.object_meaning(mention)
            new = [n for n in meaning.names if n not in listed and n not in self._known.whereabouts]
            if new and meaning.sure and mention.sort == "noun" and mention.determiner != "article":
                self._answers.ask("unseen", new, listed, name=new[0])

    def _just_put(self, objects: list[str]) -> bool:
        return any(
            goal[0] in ("on", "in") and goal[1] in objects for goal in self._reading.goals[-1:]
        )

    def _either_end(self, source: Endpoint, destination: Endpoint, objects: list[str]) -> bool:
        """Return whether it is unclear which of two places is the destination.

        "Put the pen on the shelf on the desk" may name where the pen is, or where it goes.
        """
        first, roles = source.location.mention, (source.location.role, destination.location.role)
        if roles[0] == "from" or roles[1] not in ("on", "in") or self._grounder.room(first):
            return False
        if all(self._grounder.is_at(name, first) for name in objects):
            return False
        return roles != ("on", "in") or not self._grounder.places(first)

    def _objects(self, mentions: list[Mention], source: Endpoint | None) -> list[str]:
        grounder, where = self._grounder, source.location.mention if source else None
        found = [name for mention in mentions for name in grounder.objects(mention, where)]
        objects = list(dict.fromkeys(found))
        if source and where and not grounder.room(where):
            objects = [self._checked_source(name, source) for name in objects]
        grounder.mentioned = objects
        return objects

    def _checked_source(self, name: str, source: Endpoint) -> str:
        """Record where an object was said to be, and return its name.

        A place that the site lacks is ignored, unless it may point to another such object: then the
        robot asks.
        """
        grounder, mention = self._grounder, source.location.mention
        places = [place for place in grounder.places(mention) if self._site.kind(place) != "switch"]
        if grounder.is_at(name, mention):
            return name
        matters = name in self._known.whereabouts or name not in self._site.objects
        if len(places) == 1 or (matters and places):
            self._reading.sources.setdefault(name, grounder.place(mention, source.room))
        elif matters and mention.sort != "spot":
            text = source.location.text
            return self._answers.ask("confirm", [name], self._site.objects, text)[0]
        return name

    def _refers_back(self, clause: Clause, objects: list[str]) -> bool:
        if clause.verb not in ("bring", "put", "move", "take", "discard"):
            return False
        meanings = map(self._grounder.object_meaning, clause.objects)
        return not clause.objects or set(objects) <= {n for each in meanings for n in each.names}

    def _bins(self, end: Endpoint | None = None) -> list[str]:
        site = self._site
        bins = [name for name in site.places if site.kind(name) == "bin"]
        bins = bins or [name for name in self._names.of_kind("trash can") if name in site.places]
        return [n for n in bins if not end or n in self._grounder.places(end.location.mention)]

    def _bin(self, destination: Endpoint | None) -> str:
        bins = self._bins()
        if destination:
            place = self._grounder.place(destination.location.mention, destination.room)
            if place not in bins:
                raise refused("only_bin")
            return place
        if not bins:
            raise refused("no_bin")
        return bins[0] if len(bins) == 1 else self._answers.ask("what", bins, bins)[0]

    def _where_to(self, name: str) -> str:
        return self._ask_place("where_to", name=name)[0]

    def _ask_place(self, question: str, **fields: str) -> list[str]:
        site = self._site
        return self._answers.ask(
            question, [*site.places], [*site.places, *site.people], "", **fields
        )
