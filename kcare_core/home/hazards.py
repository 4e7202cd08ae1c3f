"""Which things are hazards, medicines or seats, going by the site file or by their names."""

from collections.abc import Iterable
from functools import cache
from importlib import resources

import yaml

from kcare_core.config.site import Site
from kcare_core.text.names import fold

ARMS_LENGTH_M = 0.72
"""How far from their hips a seated person easily takes a thing from a table."""
ROOM_M, HEIGHTS_M = 0.1, (0.35, 0.95)
"""A person's table has ROOM_M of its top within their reach, and a height within HEIGHTS_M."""
SPOKEN = {"hot": ("heat",), "poisonous": ("poison", "within")}
"""The hazards that people can warn of, each with the lists of words that a warning draws on."""
DENIED_WITHIN, LONGEST_PHRASE = 2, 4
"""How many words before a warning may deny it, as in "not very hot", and how many it may have."""


def hazard_of(site: Site, name: str) -> str:
    """Return `hot`, `sharp` or an empty string for an object, listed in the site or not."""
    item = site.item(name)
    for hazard, stated in (("hot", item.hot), ("sharp", item.sharp)):
        if stated or (stated is None and _named(site, name, hazard)):
            return hazard
    return ""


def warns_of(text: str) -> list[str]:
    """Return the hazards of SPOKEN that a text speaks of anywhere, with no denial beside them."""
    words = fold(text).split()

    def starts(title: str, at: int) -> bool:  # Korean joins its endings to a word.
        rest = f"{' '.join(words[at : at + LONGEST_PHRASE])} "
        return rest.startswith(tuple(word + " " * word.isascii() for word in _words()[title]))

    def denied(at: int) -> bool:
        before = words[max(at - DENIED_WITHIN, 0) : at]
        return starts("not_after", at + 1) or any(w in _words()["not_before"] for w in before)

    def says(title: str) -> bool:
        return any(starts(title, at) and not denied(at) for at in range(len(words)))

    return [hazard for hazard, titles in SPOKEN.items() if all(map(says, titles))]


def is_poison(words: str) -> bool:
    """Return whether some words are the name of a poison, such as "weed killer"."""
    return fold(words) in _words()["poison"]


def is_flame(site: Site, name: str) -> bool:
    """Return whether an object may have a naked flame, going by its name."""
    return site.item(name).hot is not False and _named(site, name, "flame")


def is_lifeline(site: Site, name: str) -> bool:
    """Return whether an object is what someone calls for help with."""
    return _named(site, name, "lifeline")


def is_flimsy(site: Site, name: str) -> bool:
    """Return whether the gripper may crush an object, and spill what is in it."""
    return _named(site, name, "flimsy")


def is_near_person(site: Site, place: str) -> bool:
    """Return whether a destination is a person, or the table beside one."""
    return place in site.people or bool(person_at(site, place))


def is_unfit_place(site: Site, hazard: str, place: str) -> bool:
    """Return whether something `hot` could start a fire at a place, or either hazard be sat on."""
    if not hazard or place not in site.places:
        return False
    return is_seat(site, place) or (hazard == "hot" and site.kind(place) != "surface")


def is_corded(site: Site, name: str) -> bool:
    """Return whether an object may be plugged in where it lies."""
    stated = site.item(name).corded
    return _named(site, name, "corded") if stated is None else stated


def is_medicine(site: Site, name: str) -> bool:
    """Return whether a listed object is a medicine, by its name, its tags or its fields."""
    if not (item := site.objects.get(name)):
        return False
    texts = [f" {fold(text)} " for text in (name, *item.aliases, *item.tags)]
    return item.rescue or any(
        f" {word} " in text for word in _words()["medicine"] for text in texts
    )


def is_restricted(site: Site, name: str) -> bool:
    """Return whether rules say who may have an object, or how often."""
    item = site.item(name)
    return bool(item.only_for or item.min_interval_minutes or item.code) or is_medicine(site, name)


def is_seat(site: Site, name: str) -> bool:
    """Return whether someone may sit or lie on a place or a piece of furniture."""
    piece = site.places.get(name) or site.furniture[name]
    return piece.style in ("sofa", "bed") or _says("seat", name, getattr(piece, "aliases", ()))


def is_counter(site: Site, name: str) -> bool:
    """Return whether a place is a kitchen's counter, going by its name."""
    return site.kind(name) == "surface" and _says("counter", name, site.places[name].aliases)


def seat_style(name: str) -> str:
    """Return the `style` for furniture of this name if someone may be on it, or an empty string."""
    return ("bed" if _says("bed", name, ()) else "sofa") * _says("seat", name, ())


def table_beside(site: Site, person: str) -> str:
    """Return the nearest surface that a person can reach from their seat, or an empty string."""
    if not (seat := site.people[person].pose):
        return ""
    away = {
        name: float(site.box(name).footprint_distance(seat[:2]))
        for name, place in site.places.items()
        if site.kind(name) == "surface" and place.pose and place.size and not is_seat(site, name)
        if HEIGHTS_M[0] < site.box(name).top < HEIGHTS_M[1]
    }
    near = [name for name in away if away[name] < ARMS_LENGTH_M - ROOM_M]
    return min(near, key=away.__getitem__, default="")


def table_for(site: Site, name: str, person: str) -> str:
    """Return the surface on which to leave an object for a person, or an empty string.

    A restricted object, such as a medicine, is never left there.
    """
    return "" if is_restricted(site, name) else table_beside(site, person)


def person_at(site: Site, place: str) -> str:
    """Return the person whose `table_beside` is this place, or an empty string."""
    return next((person for person in site.people if table_beside(site, person) == place), "")


def _named(site: Site, name: str, meaning: str) -> bool:
    item = site.item(name)
    return _says(meaning, name, (*item.aliases, *item.tags))


def _says(meaning: str, name: str, others: Iterable[str]) -> bool:
    def has(text: str, title: str) -> bool:
        return any(f" {word} " in f" {fold(text)} " for word in _words()[title])

    texts = [text for text in (name, *others) if not has(text, "harmless")]
    return name in texts and any(has(text, meaning) for text in texts)


@cache
def _words() -> dict[str, list[str]]:
    file = resources.files("kcare_core") / "data" / "hazards.yaml"
    return {
        title: list(map(fold, all_)) for title, all_ in yaml.safe_load(file.read_bytes()).items()
    }
