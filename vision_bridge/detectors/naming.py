"""Naming things by an image-and-text model, and by what people have answered about them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logsumexp

from kcare_core.colors import COLORS
from kcare_core.comms.messages import Example
from kcare_core.geometry import Array
from kcare_core.unlisted import MINE
from vision_bridge.detectors.siglip.model import Siglip

PROMPTS = ("a photo of a {}.",)
SYNONYM = 0.96
"""A word of the vocabulary whose embedding is this near a name's is no rival of it."""
PRIOR = 1.0
"""In logits, what it counts that a person expects the thing to be there."""
LOOSE_COLOR = 1.0
"""And against the same thing in another colour, as people call teal green and coral red."""
SURE, DOUBTFUL = 0.5, 0.02
"""From the first chance on, a thing has the name. Under the second, it has not."""
SURE_FROM_AFAR = 0.9
"""In place of the first, until the thing has had a close look."""
SAME_THING = 0.9
"""Two views of one thing have embeddings at least this near."""
_FILLERS = {"of", "a", "the", "my"}


class Guess(NamedTuple):
    chance: float
    """That the name fits better than all its rivals."""
    strength: float
    """The model's own logit for the name, which is low if the picture shows no such thing."""


class Namer:
    def __init__(self, model: Siglip) -> None:
        self.model, self._words = model, _vocabulary()
        texts = [prompt.format(words[0]) for words in self._words for prompt in PROMPTS]
        self._embeddings = _mean(model.texts(texts).reshape(len(self._words), len(PROMPTS), -1))
        self._contest = lru_cache(256)(self._contest_of)

    def guess(self, name: str, aliases: tuple[str, ...], views: Sequence[Array]) -> Guess:
        """From the embeddings of a thing's views. Its `aliases` are no rivals of a name."""
        logits = self.model.scale * np.mean(views, axis=0) @ self._contest(name, aliases).T
        logits[len(logits) - len(_recoloured(name)) :] -= LOOSE_COLOR
        return Guess(
            float(expit(PRIOR + logits[0] - logsumexp(logits[1:]))), logits[0] + self.model.bias
        )

    def texts_for(self, name: str) -> int:
        """How many texts must be embedded the first time that a name is looked for."""
        return len(PROMPTS) * (1 + len(_recoloured(name)))

    def _contest_of(self, name: str, aliases: tuple[str, ...]) -> Array:
        """The embedding of a name, and then those of its rivals."""
        name = name.lower().removeprefix(MINE)
        own = self._text(name)
        related = [_words_of(text) for text in (name, *aliases)]
        nested = [
            any(each <= text or text <= each for text in related for each in map(_words_of, words))
            for words in self._words
        ]
        similarities = self._embeddings @ own
        # The vocabulary is English, so a name in another language has its translation there.
        same = SYNONYM if name.isascii() else min(SYNONYM, similarities.max())
        rivals = self._embeddings[~np.array(nested) & (similarities < same)]
        return np.vstack([own, rivals, *map(self._text, _recoloured(name))])

    def _text(self, name: str) -> Array:
        return _mean(np.array([self.model.text(prompt.format(name)) for prompt in PROMPTS]))


def recalled(name: str, views: Sequence[Array], examples: Iterable[Example]) -> bool | None:
    """What a person answered about the most similar thing, if any is similar enough."""
    answers = [
        (max(float(view @ example.embedding) for view in views), example.matches)
        for example in examples
        if example.name == name
    ]
    similarity, matches = max(answers, default=(0.0, False))
    return matches if similarity >= SAME_THING else None


@cache
def _vocabulary() -> list[list[str]]:
    """Common things of a home, against which a name is weighed. Each may have several names."""
    text = (resources.files(__package__) / "siglip" / "vocabulary.txt").read_text("utf-8")
    return [entry.split("/") for entry in re.split(r"\s*[,\n]\s*", text.strip())]


def _recoloured(name: str) -> list[str]:
    """The same thing in each other colour, if the name has one."""
    color, _, rest = name.lower().removeprefix(MINE).partition(" ")
    return [f"{other} {rest}" for other in COLORS if other != color and color in COLORS and rest]


def _words_of(text: str) -> frozenset[str]:
    return frozenset(
        word.removesuffix("s") for word in text.lower().split() if word not in _FILLERS
    )


def _mean(embeddings: Array) -> Array:
    """Over the last but one axis, with the length 1."""
    total = embeddings.sum(axis=-2)
    return total / np.linalg.norm(total, axis=-1, keepdims=True)


@cache
def load_namer(model: str) -> Namer:
    """One for each process. Raises ConfigError."""
    return Namer(Siglip(model))
