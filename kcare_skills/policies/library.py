"""The policies that a robot is given: bundled, from other packages, or behind a server."""

from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from kcare_core.codes import ConfigError
from kcare_core.config.files import read_model
from kcare_core.config.setup import is_card_file
from kcare_core.text.names import choices, fold
from kcare_skills.policies.card import Card
from kcare_skills.policies.port import Policy, Version

ENTRY_POINTS, PLANNER, MAX_POLICIES = "kcare.policies", "planner", 16
_BUNDLED = [
    EntryPoint(name, f"kcare_skills.policies.bundled.{name}:{name.title()}Policy", ENTRY_POINTS)
    for name in (PLANNER, "servo", "learned")
]


@dataclass(frozen=True)
class PolicyEntry:
    """A policy's card, and the class that implements it."""

    card: Card
    kind: type[Policy]

    def made(self, version: Version) -> Policy:
        """Return a new instance of the policy, at this version."""
        return self.kind(self.card, version)


def installed() -> dict[str, EntryPoint]:
    """Return the entry points of the bundled and installed policies, by name."""
    points = [*sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name), *_BUNDLED]
    return {fold(point.name): point for point in points}


def library(names: list[str]) -> dict[str, PolicyEntry]:
    """Load the named policies, and return them by their cards' names. Raises ConfigError."""
    if len(names) > MAX_POLICIES:
        raise ConfigError(f"policies: more than {MAX_POLICIES}")
    found: dict[str, PolicyEntry] = {}
    for each in map(entry, names):
        if found.setdefault(each.card.name, each) is not each:
            raise ConfigError(f"policies: '{each.card.name}' is given twice")
    return found


def entry(name: str) -> PolicyEntry:
    """Load one policy by its name, or by the path of its card. Raises ConfigError."""
    if is_card_file(name):
        from kcare_skills.policies.remote import RemotePolicy

        card = read_model(path := Path(name).expanduser(), Card)
        if card.name in installed():
            raise ConfigError(f"{path}: name: another policy is called '{card.name}'")
        if not (card.server and card.actions):
            raise ConfigError(f"{path}: a card that is named by its path needs server and actions")
        return PolicyEntry(card, RemotePolicy)
    if not (point := installed().get(fold(name))):
        valid = choices([*installed(), "a card's .yaml file"])
        raise ConfigError(f"policies: unknown policy '{name[:80]}'; valid choices: {valid}")
    where = f"the {ENTRY_POINTS} entry point {point.name} = {point.value}"
    try:
        kind = point.load()
    except Exception as error:  # Another package's import can raise anything.
        raise ConfigError(f"{where}: {error!r}") from error
    if not (isinstance(kind, type) and issubclass(kind, Policy) and hasattr(kind, "card_file")):
        raise ConfigError(f"{where}: it is not a subclass of Policy with a card_file")
    card = read_model(kind.card_file, Card)
    if card.name != fold(name) or not (card.actions or card.name == PLANNER):
        raise ConfigError(f"{where}: its card needs the name '{point.name}', and actions")
    return PolicyEntry(card, kind)
