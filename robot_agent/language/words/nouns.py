"""Classes of nouns that the site does not list: portable things, medicines and foods."""

import re
import unicodedata
from collections import ChainMap
from functools import cache

from robot_agent.language.words.text import HANGUL, key, singulars, strip_diacritics
from robot_agent.language.words.vocabulary import Vocabulary, read_data, thing_by_word, things

_VIETNAMESE_SYLLABLE = re.compile(
    "(ngh?|[cgknpt]h|tr|gi|qu|[bcdghklmnprstvx])?[aeiouy]{1,3}(ng|[cn]h|[cmnpt])?"
)
_KOREAN_ADVERB = re.compile(".+(히|하게|해서|어서|아서|으면|하면|니까|지만|는데|전에|후에|부터)")
_MEDICINE = re.compile(r"thu[oố]c.*|.*(?<!치)약|..+[제정]")
"""How the name of a medicine begins in Vietnamese, or ends in Korean. 치약 is toothpaste."""


def is_portable(word: str, words: Vocabulary) -> bool:
    """Whether a word may name a thing to carry.

    English has a list of such nouns. Korean and Vietnamese have none, so any well-formed word
    counts that is not on the language's `no_thing` list.
    """
    forms = singulars(words.key(word))
    if any("no_thing" in words.parts.get(form, ()) for form in forms):
        return False
    known = ChainMap(thing_by_word("en"), thing_by_word(words.language, words.plain))
    if thing := next((known[form] for form in forms if form in known), ""):
        return things()[thing].portable
    if words.language == "ko" and HANGUL.search(word):
        usual = all(len(syllable.encode("euc_kr", "ignore")) == 2 for syllable in word)
        letters = all(unicodedata.name(each, "").startswith("HANGUL SYLLABLE") for each in word)
        return usual and letters and len(word) > 1 and not _KOREAN_ADVERB.fullmatch(word)
    if words.language == "vi" and all(
        map(_VIETNAMESE_SYLLABLE.fullmatch, strip_diacritics(word).split())
    ):
        return True
    return any(form in _lists()["portable"] for form in forms)


def is_medicine(word: str) -> bool:
    """Whether a word of any of the languages may name a medicine."""
    for form in singulars(key(word)):
        thing = thing_by_word("en").get(form, "")
        if thing == "medicine" or (thing and "medicine" in things()[thing].wider):
            return True
        if form in _lists()["medicines"] or _MEDICINE.fullmatch(form):
            return True
    return False


def is_food(word: str) -> bool:
    """Whether an English word names food or drink."""
    for form in singulars(key(word)):
        if thing := thing_by_word("en").get(form, ""):
            kinds = {thing, *things()[thing].wider}
            if kinds & {"food", "drink", "snack", "fruit", "vegetable"}:
                return True
        if form in _lists()["foods"]:
            return True
    return False


@cache
def _lists() -> dict[str, frozenset[str]]:
    return {title: frozenset(words.split()) for title, words in read_data("nouns").items()}
