"""Which of a clause's places an object comes from, and which it goes to."""

from dataclasses import dataclass

from robot_agent.language.grounding import Grounder
from robot_agent.language.replies import not_understood, refused
from robot_agent.language.syntax.clauses import Clause, Location
from robot_agent.language.words.names import Names


@dataclass
class Endpoint:
    """A place that a clause names, with the room that it was said to be in."""

    location: Location
    room: str = ""


def places_of(clause: Clause, grounder: Grounder, names: Names) -> list[Endpoint]:
    """Return a clause's places without mere landmarks, each joined to its room if one was said."""
    ends: list[Endpoint] = []
    for index, location in enumerate(clause.locations):
        role, mention = location.role, location.mention
        last = ends[-1] if ends and ends[-1].location.mention.sort != "speaker" else None
        room, locative = grounder.room(mention), role in ("on", "in")
        vague = mention.sort == "spot" and (last or clause.verb != "put")
        if role in ("beside", "with") and not (last or clause.verb in ("go", "come", "wipe")):
            later = any(each.role in ("to", "on", "in") for each in clause.locations[index:])
            if role == "with":  # It may ask for both things, or describe one.
                raise not_understood("unclear", location.text)
            if not (later or clause.verb in ("bring", "take", "find")):
                raise refused("only_on", location.text)
        elif last and last.location.mention.partial and mention.other and not mention.head:
            ends.append(
                Endpoint(Location(role, last.location.mention))
            )  # "From one end to the other".
        elif role == "with" or (role == "beside" and last) or vague:
            continue
        elif last and room and locative:
            last.room = room
        elif last and (outer := grounder.room(last.location.mention)) and names.words.verb_last:
            ends[-1] = Endpoint(location, outer)
        elif not (last and locative and _rests_on(last.location, location, grounder, names)):
            ends.append(Endpoint(location))
    return ends


def _rests_on(upper: Location, lower: Location, grounder: Grounder, names: Names) -> bool:
    """Return whether `upper` stands on `lower`, as in "the tray on the table"."""
    grounds = {names.site.ground(name) for name in grounder.places(upper.mention)}
    under = set(grounder.places(lower.mention))
    return bool(grounds & under) and not under & set(grounder.places(upper.mention))


def source_and_destination(
    clause: Clause, ends: list[Endpoint]
) -> tuple[Endpoint | None, Endpoint | None]:
    """Return a clause's source and destination. The verb decides which "on the table" is."""

    def having(*roles: str) -> list[Endpoint]:
        return [end for end in ends if end.location.role in roles]

    sources, destinations, either = having("from"), having("to", ""), having("on", "in")
    places = [end for end in destinations if end.location.mention.sort != "speaker"]
    if len(destinations) > 1 and (not places or clause.verb != "bring"):
        destinations = places or destinations[:1]  # "Bring it here to me", "put it there for me".
    if either and not destinations:
        puts = clause.verb in ("put", "move") or (bool(sources) and len(either) == 1)
        if puts or (clause.verb == "discard" and len(either) > 1):
            destinations.append(either.pop())
    elif sources and destinations:
        either = []  # "From the shelf on the desk to the bed".
    sources += either
    for several in (sources, destinations):
        if len(several) > 1:
            raise not_understood("unclear", several[-1].location.text)
    return next(iter(sources), None), next(iter(destinations), None)
