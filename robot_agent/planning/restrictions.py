"""Who may be handed an object, and how often."""

import math
from collections.abc import Iterable

from kcare_core.comms.messages import Atom
from kcare_core.config.site import Site
from kcare_core.hazards import hazard_of
from robot_agent.language.naming import restricted_like
from robot_agent.language.replies import refused


def check_handovers(site: Site, state: Iterable[Atom], effects: Iterable[Atom]) -> None:
    """Raises Objection."""
    for _, name, person in (effect for effect in effects if effect[0] == "delivered"):
        item = site.item(name)
        if name not in site.objects and (bound := restricted_like(site, name)):
            raise refused("like_restricted", name=name, names=bound)
        if site.people[person].pose and hazard_of(site, name):
            raise refused("no_table", name=name)
        if item.only_for and person not in item.only_for:
            raise refused("only_for", name=name, names=item.only_for)
        for minutes in (int(atom[2]) for atom in state if atom[:2] == ("handed", name)):
            if minutes < item.min_interval_minutes:
                raise refused("too_soon", math.ceil(item.min_interval_minutes - minutes), name=name)
