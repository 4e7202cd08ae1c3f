"""Weighing a name against the vocabulary, with embeddings that are given."""

import zlib

import numpy as np
import pytest

from vision_bridge.detectors.naming import PROMPT, Namer, Size
from vision_bridge.detectors.vocabulary import vocabulary

ENTRIES = {entry.names[0]: entry for entry in vocabulary()}


class Orthogonal:
    """A model to which no two texts are alike."""

    scale = 20.0

    def text(self, text):
        return np.random.default_rng(zlib.crc32(text.encode())).choice((-1, 1), 4096) / 64

    def texts(self, texts):
        return np.array([self.text(text) for text in texts])


@pytest.fixture(scope="module")
def namer():
    return Namer(Orthogonal())


def looks_like(*names):
    return [Orthogonal().texts([PROMPT.format(name) for name in names]).mean(axis=0)]


def test_entries_have_their_names_sizes_and_marks():
    assert ENTRIES["rubik's cube"] == (("rubik's cube",), 0.065, False)
    assert ENTRIES["pill bottle"] == (("pill bottle", "medicine", "vitamins"), 0.09, True)
    assert np.isnan(ENTRIES["table top"].length_m)


@pytest.mark.parametrize(
    ("name", "looks", "fits"),
    [
        ("mug", "cup", True),
        ("ball", "tennis ball", True),
        ("can of spam", "can of meat", True),
        ("can of tomato soup", "tomato", False),
        ("orange juice", "orange", False),
        ("glasses", "glasses case", False),
    ],
)
def test_a_kind_counts_as_the_name_and_a_shared_word_does_not(namer, name, looks, fits):
    assert namer.guess(name, (), looks_like(looks)).chance == pytest.approx(float(fits), abs=0.01)


def test_size_decides_between_two_likenesses(namer):
    views = looks_like("orange", "ping pong ball")
    large, small = (namer.guess("orange", (), views, Size(m)).chance for m in (0.075, 0.04))
    assert small < 0.5 < 0.9 < large


def test_a_part_of_a_thing_may_be_shorter_than_its_kind(namer):
    views = looks_like("hammer", "eraser")
    whole, part = (namer.guess("hammer", (), views, Size(0.06, w)).chance for w in (True, False))
    assert whole < 0.5 < part


def test_a_hazardous_likeness_is_told_unless_it_is_what_was_asked_for(namer):
    views = looks_like("pen", "knife")
    assert namer.guess("pen", (), views).hazard > 0.1
    assert namer.guess("knife", (), views).hazard < 0.01
