"""Naming things by an image-and-text model, and by what people have answered about them."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from kcare_core.comms.percepts import Example
from kcare_core.geometry import Array
from kcare_core.home.unlisted import MINE
from kcare_core.text.colors import COLORS
from vision_bridge.detectors.siglip.model import Siglip
from vision_bridge.detectors.vocabulary import vocabulary

PROMPT = "a photo of a {}."
SYNONYM = 0.96
"""The embedding similarity from which a vocabulary word is a synonym of a name, not a rival."""
PRIOR = 1.0
"""The bonus, in logits, for the name asked for, since a person expects the object to be there."""
LOOSE_COLOR = 1.0
"""The penalty, in logits, for the name in another colour, as people call teal green."""
SURE, DOUBTFUL = 0.5, 0.002
"""Probability thresholds: from SURE an object has the name, and under DOUBTFUL it has not."""
SURE_FROM_AFAR = 0.9
"""The threshold that replaces SURE until the object has been seen from close by."""
GUESSED_HAZARD = 0.15
"""With this probability of a hazardous kind, a thing is given no name unasked."""
SAME_THING = 0.9
"""The least similarity between the embeddings of two views of one object."""
USUAL_SPREAD, ANY_SPREAD, ANY_LENGTH_M = 0.25, 0.9, 0.12
"""The prior on lengths: deviations of their logarithm, and the typical length of any object.

USUAL_SPREAD is within one kind of object, and ANY_SPREAD is among all objects.
"""
ODD_SHARE = 0.08
"""This share of the things of a kind may have any size, as toys and misjudged things do."""


class Size(NamedTuple):
    """An object's measured size, without which a table-tennis ball looks like an orange."""

    length_m: float
    """The length of the longest side."""
    whole: bool = True
    """False if the thing may be longer."""


class Guess(NamedTuple):
    """The model's probabilities for one object and one name."""

    chance: float
    """The probability that the name fits better than all its rivals."""
    hazard: float
    """The probability that the object is a hazardous one of another name."""


class _Candidates(NamedTuple):
    """The texts to compare: a name and the kinds that count as it, followed by its rivals."""

    embeddings: Array
    own: int
    """How many of the first texts are not rivals."""
    offsets: Array
    lengths_m: Array
    hazardous: Array


class Namer:
    """Scores a name for an object against a vocabulary of common things, with SigLIP."""

    def __init__(self, model: Siglip) -> None:
        self.model, entries = model, vocabulary()
        self._embeddings = model.texts([PROMPT.format(entry.names[0]) for entry in entries])
        self._lengths_m = np.array([entry.length_m for entry in entries])
        self._contest = lru_cache(256)(self._contest_of)

    def guess(
        self, name: str, aliases: tuple[str, ...], views: Sequence[Array], size: Size | None = None
    ) -> Guess:
        """Return how likely a name is, given the embeddings of an object's views.

        The `aliases` do not count as rivals of the name.
        """
        contest = self._contest(name, aliases)
        logits = self.model.scale * contest.embeddings @ np.mean(views, axis=0) + contest.offsets
        if size:
            logits += _size_evidence(size, contest.lengths_m)
        own, rivals = logits[: contest.own].max(), logits[contest.own :]
        chances = softmax(np.append(own, rivals))
        return Guess(float(chances[0]), float(chances[1:] @ contest.hazardous[contest.own :]))

    def familiarity(self, view: Array, size: Size) -> float:
        """Return, in logits, how well any common thing explains a view.

        Half an object fits nothing well.
        """
        return float(self._logits(view, size).max())

    def likeliest(self, views: Sequence[Array], size: Size) -> str:
        """Return the common name that fits an object best, or "" if none is safe to go by.

        That is so for a shadow or a stain, and for what may be a blade, a medicine or a chemical.
        """
        chances, entries = softmax(self._logits(np.mean(views, axis=0), size)), vocabulary()
        entry, hazard = entries[int(chances.argmax())], chances @ [e.hazardous for e in entries]
        return entry.names[0] * bool(math.isfinite(entry.length_m) and hazard < GUESSED_HAZARD)

    def _logits(self, view: Array, size: Size) -> Array:
        return self.model.scale * self._embeddings @ view + _size_evidence(size, self._lengths_m)

    def texts_for(self, name: str) -> int:
        """Return how many texts must be embedded the first time that a name is looked for."""
        return 1 + len(_recoloured(name))

    def _contest_of(self, name: str, aliases: tuple[str, ...]) -> _Candidates:
        name, entries = name.lower().removeprefix(MINE), vocabulary()
        own, recoloured = self._text(name), [*map(self._text, _recoloured(name))]
        similarities = self._embeddings @ own
        # The vocabulary is English, so a name in another language has its translation there.
        alike = similarities >= (SYNONYM if name.isascii() else min(SYNONYM, similarities.max()))
        kinds = np.array([entry.is_kind_of(name) for entry in entries])
        related = np.array([entry.includes(name) for entry in entries]) | kinds
        aliased = [any(e.is_kind_of(a) or e.includes(a) for a in aliases) for e in entries]
        rivals = ~(related | alike | aliased)
        lengths = self._lengths_m
        known = lengths[related if related.any() else alike]
        usual = known.mean() if len(known) and known.max() < 2 * known.min() else math.nan
        count, chosen = len(recoloured), np.append(*map(np.flatnonzero, (kinds, rivals)))
        return _Candidates(
            np.vstack([own, self._embeddings[chosen], *recoloured]),
            1 + int(kinds.sum()),
            np.array([PRIOR, *(PRIOR * kinds[chosen]), *[-LOOSE_COLOR] * count]),
            np.array([usual, *lengths[chosen], *[usual] * count]),
            np.array([False, *(entries[index].hazardous for index in chosen), *[False] * count]),
        )

    def _text(self, name: str) -> Array:
        return self.model.text(PROMPT.format(name))


def remembered_answer(
    name: str, views: Sequence[Array], examples: Iterable[Example]
) -> bool | None:
    """Return a person's answer about the most similar example, or None if none is near enough."""
    answers = [
        (max(float(view @ example.embedding) for view in views), example.matches)
        for example in examples
        if example.name == name
    ]
    similarity, matches = max(answers, default=(0.0, False))
    return matches if similarity >= SAME_THING else None


def _size_evidence(size: Size, usual_m: Array) -> Array:
    """Return the log-likelihood ratio of a size under each usual length, against any length."""
    off, anything = np.log(size.length_m / usual_m), math.log(size.length_m / ANY_LENGTH_M)
    if not size.whole:
        off = np.maximum(off, 0)
    squares = (anything / ANY_SPREAD) ** 2 - (off / USUAL_SPREAD) ** 2
    ratios = np.exp(squares / 2) * ANY_SPREAD / USUAL_SPREAD
    return np.nan_to_num(np.log(ODD_SHARE + (1 - ODD_SHARE) * ratios))


def _recoloured(name: str) -> list[str]:
    """Return the name in each other colour, if it begins with a colour."""
    color, _, rest = name.lower().removeprefix(MINE).partition(" ")
    return [f"{other} {rest}" for other in COLORS if other != color and color in COLORS and rest]


@cache
def load_namer(model: str) -> Namer:
    """Return the process's one Namer for a model, loading it if need be. Raises ConfigError."""
    return Namer(Siglip(model))
