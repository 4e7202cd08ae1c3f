"""Answering "where is it?" with a picture, from vision's memory of the things that it has seen."""

from kcare_core.comms.client import Client
from kcare_core.config.site import Site
from kcare_core.home.hazards import is_restricted
from robot_agent.language.replies import reply
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import vocabulary
from robot_agent.memory.beliefs import Beliefs

LIKELY = 0.2
"""The least chance at which a remembered thing is shown. The person sees if it is the wrong one."""
MINUTES_UP_TO = 120


async def recall_with_picture(
    client: Client, site: Site, beliefs: Beliefs, name: str, language: str
) -> tuple[str, bytes] | None:
    """Return a reply and a JPEG, unless nothing like it was seen, or the agent knows better."""
    if is_restricted(site, name):  # Only its label tells one medicine from another.
        return None
    seen = await client.recall(name)
    if name in beliefs.held or not (seen.jpeg and seen.chances[0] > LIKELY):
        return None
    belief = beliefs.objects.get(name)
    known = belief and belief.source != "site" and belief.stamp > client.bus.now() - seen.age_s
    if known and belief and belief.place != seen.places[0]:
        return None
    minutes = round(seen.age_s / 60)
    which, count = (
        ("shown_minutes", minutes) if minutes < MINUTES_UP_TO else ("shown_hours", minutes // 60)
    )
    names = Names(site, vocabulary(language))
    return reply(names, which, max(count, 1), name=name, place=seen.places[0]), seen.jpeg
