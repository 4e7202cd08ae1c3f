"""A classifier that scores how likely a text is to be a call for help.

It is a kernel ridge regression on the sentence's embedding and on its character n-grams, which
survive a speech recogniser's errors. It learns from `data/calls.yaml` when it is first loaded.
"""

import hashlib
import itertools
import logging
import os
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array
from kcare_core.pretrained import files
from robot_agent.language.words.text import plain, strip_diacritics
from robot_agent.language.words.vocabulary import read_data

logger = logging.getLogger(__name__)

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CACHE_VERSION = 2
NGRAM_SIZES, BUCKETS = (3, 5, 7), 2**16
SHARPNESS, LETTERS, RIDGE = 2.0, 0.7, 0.2
PRIOR = np.array([0.4, 0.0], np.float32)
"""The scores of a text that is like nothing known."""
WITH_ERRAND = 4
"""One training sentence in this many is also learnt joined to an errand."""


class Distress(NamedTuple):
    """The scores for distress and for self-harm: about 0 if harmless, and about 1 if certain."""

    score: float
    self_harm: float


class Classifier:
    """Scores texts for distress, using a multilingual sentence model."""

    def __init__(self, model: str) -> None:
        """Load the sentence model, and train or read the cached weights. Raises ConfigError."""
        folder = files.locate(model)
        from robot_agent.language.sentences import SentenceModel

        self._embed = SentenceModel(folder).embed
        data = (resources.files("robot_agent.language") / "data" / "calls.yaml").read_bytes()
        learnt = files.cached(folder, (CACHE_VERSION, hashlib.sha256(data).digest()), self._learn)
        letters, table = np.split(learnt, [BUCKETS * len(PRIOR)])
        table = table.reshape(-1, len(self._embed("")) + len(PRIOR))
        self._letters = letters.reshape(BUCKETS, -1)
        self._shares, self._examples = np.hsplit(table, [len(PRIOR)])

    def distress(self, texts: Sequence[str]) -> Distress:
        """Return the highest scores among some `plain` texts."""
        by_meaning = _likeness(np.array([*map(self._embed, texts)]), self._examples) @ self._shares
        by_letters = [
            self._letters[ngrams].sum(axis=0) / len(ngrams) ** 0.5 for ngrams in map(_ngrams, texts)
        ]
        return Distress(*(PRIOR + by_meaning + by_letters).max(axis=0).tolist())

    def _learn(self) -> Array:
        from scipy import linalg, sparse

        texts, targets = zip(*_examples(), strict=True)
        examples, ngrams = np.array([*map(self._embed, texts)]), [*map(_ngrams, texts)]
        counts = np.array([*map(len, ngrams)])
        parts = (
            np.repeat(counts**-0.5, counts),
            np.concatenate(ngrams),
            np.append(0, counts.cumsum()),
        )
        letters = sparse.csr_array(parts, (len(texts), BUCKETS), np.float32)
        kernel = _likeness(examples, examples) + LETTERS * (letters @ letters.T).toarray()
        kernel[np.diag_indices_from(kernel)] += RIDGE
        shares = linalg.solve(kernel, np.array(targets, np.float32) - PRIOR, assume_a="pos")
        return np.append(LETTERS * letters.T @ shares, np.hstack([shares, examples]))


def model_name() -> str:
    return os.environ.get("KCARE_SENTENCE_MODEL") or MODEL


@cache
def classifier() -> Classifier | None:
    """Return the shared classifier, or None if its model cannot be loaded."""
    try:
        return Classifier(model_name())
    except ConfigError as error:
        logger.info("only listed words are heard as a call for help: %s", error)
        return None


def _likeness(some: Array, others: Array) -> Array:
    return np.asarray(np.exp(SHARPNESS * (some @ others.T - 1)))


def _ngrams(text: str) -> list[int]:
    """Return the hash buckets of a text's character n-grams.

    Korean syllables are first split into letters, and Vietnamese letters from their diacritics.
    """
    text = f" {unicodedata.normalize('NFD', text):2} "
    ngrams = (text[at : at + size] for size in NGRAM_SIZES for at in range(len(text) - size + 1))
    return sorted({zlib.crc32(run.encode(errors="replace")) % BUCKETS for run in ngrams})


def _examples() -> Iterator[tuple[str, tuple[bool, bool]]]:
    for language, kinds in read_data("calls").items():
        errands = itertools.cycle(kinds["errands"].splitlines())
        for kind, lines in kinds.items():
            target = kind not in ("errands", "harmless"), kind == "self-harm"
            texts = lines.splitlines()
            for index, text in enumerate(texts[::WITH_ERRAND]):
                texts.append(" ".join([text, next(errands)][:: 1 if index % 2 else -1]))
            texts += [strip_diacritics(text) for text in texts if language == "vi"]
            yield from ((plain(text), target) for text in texts)
