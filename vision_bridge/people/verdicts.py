"""Telling a person from a pet, laundry and furniture, by the image-and-text model."""

from functools import cache

from scipy.special import softmax

from kcare_core.geometry import Array
from vision_bridge.detectors.naming import PROMPT
from vision_bridge.detectors.siglip.model import Siglip

PEOPLE = (
    "person in a wheelchair",
    "person standing",
    "person sitting",
    "person lying on the floor",
    "person sitting on the floor",
    "person in bed",
    "person's legs",
)
OTHERS = (
    "dog lying on the floor",
    "cat",
    "pile of laundry",
    "heap of clothes",
    "pile of things on the floor",
    "pile of shoes",
    "pile of toys",
    "stuffed animal",
    "bag",
    "box",
    "empty room",
    "cupboard",
    "chair",
    "armchair",
    "empty sofa",
    "empty bed",
    "table",
    "floor lamp",
    "bin",
    "wall",
    "door",
    "rug",
    "pillow",
    "walking frame",
    "empty wheelchair",
)


def person_chance(model: Siglip, picture: Array) -> tuple[float, float]:
    """Return the probabilities that a square picture shows a person, and one in a wheelchair."""
    chances = softmax(model.scale * _texts(model) @ model.image(picture))
    return float(chances[: len(PEOPLE)].sum()), float(chances[0])


@cache
def _texts(model: Siglip) -> Array:
    return model.texts([PROMPT.format(each) for each in (*PEOPLE, *OTHERS)])
