"""Names of objects that the site does not list."""

from kcare_core.config.site import MAX_NAME_LENGTH, SPILL, Site
from kcare_core.text.names import fold

MINE = "my "
"""The prefix of a name that means the one thing that a person has shown to the robot."""
_MARKS = " '\u2019-."


def is_unlisted(site: Site, name: str) -> bool:
    """Return whether a name is well formed, folded, and unused in the site, even as an alias."""
    if name in site.objects or name in site.places:
        return False
    if not (name == fold(name) and len(name) <= MAX_NAME_LENGTH and any(map(str.isalpha, name))):
        return False
    if not all(letter.isalnum() or letter in _MARKS for letter in name):
        return False
    listed = (text for own, entry in site.entries() for text in (own, *entry.aliases))
    return name not in map(fold, (SPILL, *site.furniture, *listed))


def is_object(site: Site, name: str) -> bool:
    """Return whether this is the exact name of an object, listed or not."""
    return name in site.objects or is_unlisted(site, name)
