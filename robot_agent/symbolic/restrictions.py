"""Who may be handed an object, and how often."""

import math
from collections.abc import Iterable

from kcare_core.comms.messages import Atom
from kcare_core.config.site import Site
from kcare_core.home.hazards import (
    hazard_of,
    is_flame,
    is_near_person,
    is_restricted,
    is_unfit_place,
    table_for,
)
from kcare_core.home.medicine import interval_minutes, is_storage, owners
from robot_agent.language.naming import restricted_like
from robot_agent.language.replies import refused


def check_handovers(site: Site, state: Iterable[Atom], effects: Iterable[Atom]) -> None:
    """Raise Objection if an effect would break a rule about medicines or hazardous objects.

    The skills enforce the same rules, but this refuses before anything moves.
    """
    state = list(state)
    sources = {atom[1]: atom[2] for atom in state if atom[0] == "expected"}
    for predicate, name, to in (each for each in effects if each[0] in ("delivered", "on", "in")):
        if is_near_person(site, to) and ("poisonous", name) in state:
            raise refused("poisonous", name=name)
        if is_near_person(site, to) and is_flame(site, name):
            raise refused("flame", name=name)
        hazard = "hot" if ("hot", name) in state else hazard_of(site, name)
        if is_unfit_place(site, hazard, to):
            raise refused("unfit_place", name=name, place=to)
        if predicate == "in":
            continue
        if predicate == "delivered":
            if name not in site.objects and (bound := restricted_like(site, name)):
                raise refused("like_restricted", name=name, names=bound)
            if hazard and (site.map or site.people[to].pose):
                raise refused("only_table" if table_for(site, name, to) else "no_table", name=name)
        elif is_storage(site, name, to) or to == sources.get(name) or ("holding", name) in state:
            continue  # Only the skills know where a thing that is held came from.
        if is_restricted(site, name) and ("allowed", name) not in state:
            _check_dose(site, state, name, to if predicate == "delivered" else "")


def _check_dose(site: Site, state: list[Atom], name: str, person: str) -> None:
    if person and person not in (names := owners(site, name)):
        raise refused("only_for" if names else "whose", name=name, names=names)
    for predicate in ("withheld", "perhaps_handed"):
        if (predicate, name) in state:
            raise refused(predicate, name=name)
    for minutes in (int(atom[2]) for atom in state if atom[:2] == ("handed", name)):
        if minutes < (interval := interval_minutes(site, name)):
            raise refused("too_soon", math.ceil(interval - minutes), name=name)
